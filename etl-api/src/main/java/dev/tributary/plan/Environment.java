package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Dialect;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Expanded;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What every package of a run is bound in.
 *
 * @param folder what paths in packages lead to
 * @param classLoader where drivers and the user's classes are found
 * @param servers the credentials for a server id; throws a {@link dev.tributary.diagnostic.Mistake} if there are none
 * @param extensions those that were on the class path when the run began
 * @param libraries adds a driver to {@code classLoader}, where that can be done
 */
public record Environment(
        BaseFolder folder,
        ClassLoader classLoader,
        Libraries libraries,
        List<Extension> extensions,
        Function<String, Credentials> servers,

        Session session,
        Harness harness) {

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

    /** The databases that extensions describe. */
    public List<Dialect> dialects() {
        return extensions.stream()
                .flatMap(extension -> extension.dialects().stream())
                .toList();
    }
}
