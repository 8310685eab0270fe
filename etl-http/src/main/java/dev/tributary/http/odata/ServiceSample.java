package dev.tributary.http.odata;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.source.ColumnReader;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.http.HttpReply;
import dev.tributary.http.ServiceClient;
import dev.tributary.plan.Binder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks the service for a few rows, to learn what it has. */
final class ServiceSample {
    private static final int ROWS = 50;
    private static final int BYTES = 4 << 20;

    private ServiceSample() {}

    static List<String> namesIn(OdataQuery query, ServiceClient client) {
        EntityReader entities = new EntityReader(List.of(), query.days());
        read(client.get(query.address(client.root(), ROWS)), entities);
        if (entities.unread().isEmpty()) {
            throw RunFailure.data(
                    null, "\"" + query.entitySet() + "\" gives no rows to take the columns from. Declare the columns.");
        }
        return entities.unread();
    }

    /** The service itself refuses an unknown name or a wrong filter; the types are checked on its first rows. */
    static void check(OdataQuery query, ServiceClient client, OdataSource source, Binder binder) {
        try {
            EntityReader entities = new EntityReader(query.properties(), query.days());
            ReplyPage.Rows rows =
                    read(client.with("Prefer", query.preferences(0)).get(query.address(client.root(), ROWS)), entities);
            if (rows.text().size() == 0) {
                binder.unchecked("the columns' types, since \"" + query.entitySet() + "\" gives no rows.");
                return;
            }
            query.columnReader().read(rows.text(), ColumnReader.Quoting.NONE, rows.faults());
            Set<Integer> told = new HashSet<>();
            for (RowFault fault : rows.faults()) {
                if (told.add(fault.column())) {
                    String message =
                            "column \"" + source.columns().get(fault.column()).name() + "\": " + fault.message()
                                    + ". Declare the type that the service has.";
                    if (source.checks().errors().onError() == ErrorOptions.OnError.FAIL) {
                        binder.error(message);
                    } else {
                        binder.warning(message);
                    }
                }
            }
            for (Property absent : entities.absent()) {
                refuseIfLookup(absent, query, client);
                binder.warning(absence(absent));
            }
        } catch (RunFailure failure) {
            binder.error(failure.reason());
        }
    }

    /** Dataverse may take a lookup's bare name in $select and give nothing for it, which would read as NULL in every row. */
    static void refuseIfLookup(Property absent, OdataQuery query, ServiceClient client) {
        if (!query.isDataverse() || absent.name().isEmpty() || absent.name().startsWith("_")) {
            return;
        }
        Property lookup = new Property("_" + absent.name() + "_value", "", absent.column());
        HttpReply reply = client.tryGet(query.selecting(List.of(lookup)).address(client.root(), ROWS));
        if (reply != null) {
            EntityReader entities = new EntityReader(List.of(lookup), query.days());
            read(reply, entities);
            if (entities.absent().isEmpty()) {
                throw RunFailure.data(
                        null,
                        "column \"" + absent.column().name() + "\": " + absent.name() + " is a lookup. Set from=\""
                                + lookup.name() + "\" for its id, or from=\"" + lookup.name()
                                + "@label\" for its name.");
            }
        }
    }

    static String absence(Property absent) {
        return "column \"" + absent.column().name() + "\" is NULL in every row that was read, since none has "
                + absent.key() + ". Check its name.";
    }

    private static ReplyPage.Rows read(HttpReply reply, EntityReader entities) {
        try (ReplyPage page = new ReplyPage(reply, entities, (first, link) -> {})) {
            return page.read(ROWS, BYTES);
        }
    }
}
