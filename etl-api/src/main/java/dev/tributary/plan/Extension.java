package dev.tributary.plan;

import java.util.List;

/** Lists elements. One that is registered as a service adds them to those that come with Tributary. */
public interface Extension {
    /** Records marked {@link dev.tributary.spec.Element}: each a {@link Component}, {@link Task} or {@link Connection}. */
    List<Class<? extends Record>> elements();
}
