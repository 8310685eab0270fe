package dev.tributary.http.odata;

import dev.tributary.http.Addresses;
import dev.tributary.http.HttpReply;
import dev.tributary.http.ServiceClient;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks Dataverse how a table's columns keep a day, which their values do not show. Each is asked about once. */
final class DateColumns {
    enum Kind {
        /** The behaviour Date Only. */
        DAY,
        /** The format Date Only, with the behaviour Time-Zone Independent. */
        CLOCK_DAY,
        CLOCK,
        /** The format Date Only, with the behaviour User Local. An app saves midnight in its user's zone. */
        LOCAL_DAY,
        INSTANT,
        UNKNOWN
    }

    private final String entitySet;
    private final Supplier<ServiceClient> clients;
    private final Map<String, Kind> kinds = new HashMap<>();
    private @Nullable ServiceClient client;
    private String table = "";

    DateColumns(String entitySet, Supplier<ServiceClient> clients) {
        this.entitySet = entitySet;
        this.clients = clients;
    }

    synchronized Kind kindOf(String column) {
        return kinds.computeIfAbsent(column, this::ask);
    }

    private Kind ask(String column) {
        if (client == null) {
            client = clients.get();
            String filter = Addresses.encode("EntitySetName eq '" + entitySet + "'");
            table = fieldsAt("?$select=LogicalName&$filter=" + filter, client).getOrDefault("value/0/LogicalName", "");
        }
        Map<String, String> fields = table.isEmpty()
                ? Map.of()
                : fieldsAt(
                        "(LogicalName='" + Addresses.encode(table) + "')/Attributes(LogicalName='"
                                + Addresses.encode(column)
                                + "')/Microsoft.Dynamics.CRM.DateTimeAttributeMetadata?$select=Format,DateTimeBehavior",
                        client);
        boolean isDay = "DateOnly".equals(fields.get("Format"));
        return switch (fields.getOrDefault("DateTimeBehavior/Value", "")) {
            case "DateOnly" -> Kind.DAY;
            case "TimeZoneIndependent" -> isDay ? Kind.CLOCK_DAY : Kind.CLOCK;
            case "UserLocal" -> isDay ? Kind.LOCAL_DAY : Kind.INSTANT;
            default -> Kind.UNKNOWN;
        };
    }

    private static Map<String, String> fieldsAt(String definition, ServiceClient client) {
        try (HttpReply reply = client.tryGet(URI.create(client.root() + "EntityDefinitions" + definition))) {
            return reply == null ? Map.of() : reply.fields();
        }
    }
}
