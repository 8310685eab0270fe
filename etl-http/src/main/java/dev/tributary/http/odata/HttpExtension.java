package dev.tributary.http.odata;

import dev.tributary.plan.Extension;
import java.util.List;

/** Web services. */
public final class HttpExtension implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(OdataConnection.class, OdataSource.class);
    }
}
