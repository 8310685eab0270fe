package dev.tributary.http.odata;

import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.http.Addresses;
import dev.tributary.http.ServiceClient;
import dev.tributary.lineage.Dataset;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Node;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import dev.tributary.spec.Unexpanded;
import dev.tributary.state.cursor.Cursor;
import dev.tributary.state.cursor.CursorOptions;
import dev.tributary.state.cursor.CursorPlan;
import java.net.URI;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Reads an entity set of an OData 4 service, page by page.")
@Element("odata-source")
public record OdataSource(
        @Doc("The `odata-connection`.") @Fixed String connection,
        @Doc("The entity set, such as `contacts`.") Expanded entitySet,

        @Doc("An OData `$filter`, such as `statecode eq 0`. A `${name}` in it is always one value.") @Nullable
        Unexpanded filter,

        @Doc("The rows to ask for in each page.") @Default("5000")
        int pageSize,

        @Doc("The zone in which an instant has its [day](guides/dynamics-365.md#days), such as `Europe/Berlin`.")
        @Nullable
        Expanded timeZone,

        @Group CursorOptions incremental,
        @Group RowChecks checks,

        @Doc("The columns to read. With none, all are read as strings.")
        List<SourceColumn> columns)
        implements Component {

    public OdataSource {
        if (entitySet.isKnown() && !entitySet.text().matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
            throw new Mistake(Wording.quoted(entitySet.text())
                    + " is not the name of an entity set. Write the name alone, like contacts.");
        }
        if (pageSize == 0) {
            throw new Mistake("page-size is 0. Give it at least 1.");
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        CursorPlan cursor = incremental.isGiven()
                ? new CursorPlan(incremental, connection + ":" + entitySet, columns, binder)
                : null;
        OdataConnection service = binder.connection(connection, OdataConnection.class);
        Expanded condition = filter == null ? Expanded.of("") : FilterText.expand(filter.text(), binder.scope());
        boolean connects = binder.isRunning() || (binder.mayConnect() && service.isKnown() && entitySet.isKnown());
        Supplier<ServiceClient> clients = connects
                ? service.open(binder)
                : () -> {
                    throw RunFailure.other(
                            "its columns are known only to the service. Declare them, or validate with --connect.");
                };
        Function<String, DateColumns.Kind> kinds = service.isDataverse()
                ? new DateColumns(entitySet.text(), clients)::kindOf
                : any -> DateColumns.Kind.INSTANT;
        OdataQuery written = new OdataQuery(
                entitySet.text(),
                Property.of(columns, service.isDataverse()),
                condition.isKnown() ? condition.text() : "",
                service.isDataverse(),
                new Days(kinds, zone()));
        OdataQuery declared =
                connects && (timeZone == null || timeZone.isKnown()) ? asking(written::comparingDays, binder) : written;
        List<SourceColumn> read =
                columns.isEmpty() ? asking(() -> findColumns(declared, clients.get(), binder), binder) : columns;
        SourcePlan plan = new SourcePlan(read, null, checks, binder);
        OdataQuery query = columns.isEmpty() ? declared.selecting(Property.of(read, false)) : declared;
        if (binder.mayConnect() && connects && !columns.isEmpty()) {
            ServiceSample.check(query, clients.get(), this, binder);
        } else if (!binder.isRunning() && !binder.mayConnect()) {
            binder.unchecked(
                    "the entity set \"" + entitySet + "\" and its columns, which --connect compares with the service.");
        }
        if (cursor == null) {
            return plan.runBy(
                    (context, output) -> new OdataOperator(this, query, null, clients.get(), context, output));
        }
        OdataCursor reading = new OdataCursor(cursor, query);
        List<String> variables = Stream.concat(entitySet.variables().stream(), condition.variables().stream())
                .toList();
        return plan.runBy((context, output) -> {
            ServiceClient client = clients.get();
            Cursor opened = cursor.open(plan, variables, service.url().variables(), context);
            return new OdataOperator(this, reading.begin(opened, client.root()), opened, client, context, output);
        });
    }

    @Override
    public Dataset dataset(Binder binder) {
        URI root = Addresses.parse(
                "url",
                binder.connection(connection, OdataConnection.class).url().text(),
                false);
        return new Dataset(Addresses.origin(root), root.getPath().replaceFirst("/*$", "/") + entitySet, List.of());
    }

    private @Nullable ZoneId zone() {
        try {
            return timeZone == null || !timeZone.isKnown() ? null : ZoneId.of(timeZone.text());
        } catch (DateTimeException unknown) {
            throw new Mistake("there is no zone " + Wording.quoted(String.valueOf(timeZone))
                    + ". Use one such as UTC, Europe/Berlin or +05:30.");
        }
    }

    private static List<SourceColumn> findColumns(OdataQuery query, ServiceClient client, Binder binder) {
        return ServiceSample.namesIn(query, client).stream()
                .map(name -> SourceColumn.found(binder.position(), name, Type.STRING))
                .toList();
    }

    private static <T> T asking(Supplier<T> question, Binder binder) {
        try {
            return question.get();
        } catch (RunFailure failure) {
            // With --connect, a service that cannot be read is an error, and not something left unchecked.
            throw binder.mayConnect() && failure.kind() == RunFailure.Kind.CONNECTION
                    ? new Mistake(failure.reason())
                    : failure;
        }
    }
}
