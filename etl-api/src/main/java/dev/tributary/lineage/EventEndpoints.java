package dev.tributary.lineage;

import dev.tributary.runtime.Session;
import java.util.Map;
import java.util.function.Consumer;

/** Carries lineage events. It is a service of the connector for web services, so that the engine has no HTTP client. */
public interface EventEndpoints {
    /**
     * What posts one event to the endpoint that these environment variables name. That throws a {@link
     * dev.tributary.diagnostic.RunFailure}, of the kind {@code CONNECTION} if no other event would fare better.
     *
     * @throws dev.tributary.diagnostic.Mistake if the variables are wrong
     */
    Consumer<byte[]> open(Map<String, String> environment, Session session);
}
