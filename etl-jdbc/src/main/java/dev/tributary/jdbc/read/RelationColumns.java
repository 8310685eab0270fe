package dev.tributary.jdbc.read;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Type;
import dev.tributary.data.convert.Conversion;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ComponentBinder;
import java.util.List;
import java.util.function.Function;

/** Settles the columns of a table or a query while an element that reads it is bound. */
public final class RelationColumns {
    private RelationColumns() {}

    /** The declared columns, which {@code --connect} compares with the real ones; with none, those of the database. */
    public static List<SourceColumn> of(Relation relation, List<SourceColumn> declared, ComponentBinder binder) {
        Function<DbColumn, SourceColumn> declare = column -> SourceColumn.found(
                binder.position(), column.name(), relation.dialect().typeOf(column));
        return binder.inspect(() -> {
            if (declared.isEmpty()) {
                return relation.inspect(
                        binder, found -> found.stream().map(declare).toList());
            }
            String subject = relation
                    + (relation.table() == null
                            ? " on line " + binder.position().line()
                            : "");
            Database.checkIfConnected(
                    binder,
                    subject,
                    () -> relation.inspect(
                            binder,
                            found -> Mistake.mapAll(declared, column -> compare(column, found, relation, binder))));
            return declared;
        });
    }

    private static Type compare(SourceColumn declared, List<DbColumn> found, Relation relation, Binder binder) {
        JdbcDialect dialect = relation.dialect();
        Type real = dialect.typeOf(relation.find(declared, found));
        Type wanted = declared.type();
        String both = "column \"" + declared.name() + "\" is declared as " + wanted.withArticle() + ", but is "
                + real.withArticle() + " in " + relation;
        if (dialect.keepsToItsTypes() && !dialect.canConvert(real, wanted)) {
            throw new Mistake(both + ". Declare it as that.");
        }
        if (dialect.keepsToItsTypes()
                && !Conversion.common(real, wanted).orElse(wanted).equals(wanted)) {
            binder.warning(both + ". A value that does not fit will be a row error.");
        }
        return real;
    }
}
