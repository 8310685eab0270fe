package dev.tributary.plan;

import dev.tributary.runtime.Session;
import dev.tributary.spec.Catalog;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * What every package of a run is bound in.
 *
 * @param baseDirectory where relative paths start
 * @param classLoader where drivers and the user's classes are found
 * @param servers the credentials for a server id; throws a {@link dev.tributary.diagnostic.Mistake} if there are none
 */
public record Environment(
        Path baseDirectory,
        ClassLoader classLoader,
        Catalog catalog,
        Function<String, Credentials> servers,
        Session session) {}
