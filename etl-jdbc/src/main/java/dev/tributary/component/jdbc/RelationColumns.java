package dev.tributary.component.jdbc;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.connection.jdbc.Coercion;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.data.Type;
import dev.tributary.data.convert.Conversion;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import java.util.List;

/** Settles the columns of a table or a query while an element that reads it is bound. */
public final class RelationColumns {
    private RelationColumns() {}

    /** The declared columns, which {@code --connect} compares with the real ones; with none, those of the database. */
    public static List<SourceColumn> of(Relation relation, List<SourceColumn> declared, Binder binder) {
        if (declared.isEmpty()) {
            Dialect dialect = relation.database().dialect();
            return relation.inspect(
                    binder,
                    found -> found.stream()
                            .map(column -> SourceColumn.found(binder.position(), column.name(), dialect.typeOf(column)))
                            .toList());
        }
        if (binder.mayConnect()) {
            binder.attempt(() -> relation.inspect(binder, found -> compare(declared, found, relation, binder)));
        } else if (!binder.isRunning()) {
            binder.unasked(relation
                    + (relation.table() == null
                            ? " on line " + binder.position().line()
                            : ""));
        }
        return declared;
    }

    private static List<DbColumn> compare(
            List<SourceColumn> columns, List<DbColumn> found, Relation relation, Binder binder) {
        Dialect dialect = relation.database().dialect();
        return Mistake.mapAll(columns, declared -> {
            DbColumn column = DbColumn.named(declared.nameAtSource(), found, relation.toString());
            Type real = dialect.typeOf(column);
            String both = "column \"" + declared.name() + "\" is declared as "
                    + declared.type().withArticle() + ", but is " + real.withArticle() + " in " + relation;
            if (dialect.keepsToItsTypes() && !Coercion.isPossible(real, declared.type(), dialect)) {
                throw new Mistake(both + ". Declare it as that.");
            }
            if (dialect.keepsToItsTypes()
                    && Conversion.common(real, declared.type())
                            .filter(wider -> !wider.equals(declared.type()))
                            .isPresent()) {
                binder.warning(both + ". A value that does not fit will be a row error.");
            }
            return column;
        });
    }
}
