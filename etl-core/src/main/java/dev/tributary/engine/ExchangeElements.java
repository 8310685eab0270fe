package dev.tributary.engine;

import dev.tributary.component.fixed.FixedDestination;
import dev.tributary.component.fixed.FixedSource;
import dev.tributary.component.odata.OdataSource;
import dev.tributary.component.xml.XmlSource;
import dev.tributary.connection.odata.OdataConnection;
import java.util.List;

/** The elements for fixed-width files, XML and OData. */
final class ExchangeElements {
    static final List<Class<? extends Record>> ALL = List.of(
            FixedSource.class, FixedDestination.class, XmlSource.class, OdataConnection.class, OdataSource.class);

    private ExchangeElements() {}
}
