package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Catalog;
import dev.tributary.spec.Expanded;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What every package of a run is bound in.
 *
 * @param folder what paths in packages lead to
 * @param classLoader where drivers and the user's classes are found
 * @param servers the credentials for a server id; throws a {@link dev.tributary.diagnostic.Mistake} if there are none
 * @param backend what runs data flows; null for the embedded engine
 */
public record Environment(
        BaseFolder folder,
        ClassLoader classLoader,
        Catalog catalog,
        Function<String, Credentials> servers,
        Packages packages,
        Session session,
        Harness harness,
        @Nullable Backend backend) {

    /** Where relative paths start, for a driver that opens its files itself. Elements use {@link #folder}. */
    public Path baseDirectory() {
        return folder.path();
    }

    /** A connection's credentials, from its attributes or its server's entry. The password becomes a secret. */
    public Credentials credentials(@Nullable Expanded user, @Nullable Expanded password, @Nullable Expanded server) {
        if (server != null && password != null) {
            throw new Mistake("it has both server and a password or secret of its own. Remove one.");
        }
        Credentials stored =
                server == null || !server.isKnown() ? new Credentials(null, null) : servers.apply(server.text());
        String secret = password == null ? stored.password() : password.text();
        if (secret != null && (password == null || password.isKnown())) {
            session.secrets().add(secret);
        }
        return new Credentials(user == null ? stored.user() : user.text(), secret);
    }
}
