package dev.tributary.http;

import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pages of one answer, of which each says where the next is. None is read twice. */
public final class PageChain {
    private final ServiceClient client;
    private final Set<URI> asked = new HashSet<>();
    private @Nullable URI next;

    public PageChain(ServiceClient client, URI first) {
        this.client = client;
        next = first;
    }

    /** The next page, which the caller closes; null after the last. */
    public @Nullable HttpReply next() {
        if (next == null) {
            return null;
        }
        asked.add(next);
        HttpReply page = client.get(next);
        next = null;
        return page;
    }

    /** Takes the link that a page gives. Without one, that page is the last. */
    public void follow(HttpReply page, String link) {
        next = Addresses.follow(page.address(), link);
        if (asked.contains(next)) {
            throw page.failure(
                    "links to a page that has been read, so its rows would repeat for ever. Ask the service's owner.");
        }
    }
}
