package dev.tributary.jdbc.replicate.plan;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.Catalogue.Enumeration;
import dev.tributary.jdbc.dialect.Catalogue.Shape;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.replicate.plan.StoredShape.StoredColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a target that exists needs in order to follow its source: added and wider columns. Any other change is refused. */
public final class Alterations {
    private final TablePlan plan;
    private final Side source;
    private final Side target;
    private final @Nullable StoredShape former;
    private final List<String> statements = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final List<Enumeration> enumerations = new ArrayList<>();
    private final List<ColumnPlan> toBeRequired = new ArrayList<>();

    public Alterations(TablePlan plan, @Nullable StoredShape former, Side source, Side target) throws SQLException {
        this.plan = plan;
        this.former = former;
        this.source = source;
        this.target = target;
        Shape existing = plan.existing();
        if (existing == null) {
            plan.columns().forEach(this::needType);
            return;
        }
        target.dialect().rulesOf(existing.table(), target.connection()).requireTransactions();
        List<Declared> others = new ArrayList<>(existing.columns());
        for (ColumnPlan column : plan.columns()) {
            int at = plan.indexIn(existing, column);
            if (at < 0) {
                add(column, existing.table());
            } else {
                others.remove(existing.columns().get(at));
                follow(column, existing, at);
            }
        }
        requireSameColumnsAndKey(others, existing);
    }

    /** Empty if the table is as it should be. */
    public List<String> statements() {
        return statements;
    }

    /** What the statements do, for the log. */
    public List<String> notes() {
        return notes;
    }

    public List<String> problems() {
        return problems;
    }

    /** The types that the target must have, with at least these labels. */
    public List<Enumeration> enumerations() {
        return enumerations;
    }

    /** The columns that can refuse NULL only once the rows have their values. */
    public List<ColumnPlan> toBeRequired() {
        return toBeRequired;
    }

    private void needType(ColumnPlan column) {
        Stream.ofNullable(column.wanted().enumeration()).forEach(enumerations::add);
    }

    private void add(ColumnPlan column, Table table) {
        needType(column);
        statements.add(target.catalogue()
                .addColumn(table, column.name(), column.wanted().type()));
        notes.add("added column " + column.name() + " " + column.wanted().type());
        if (!column.wanted().nullable()) {
            toBeRequired.add(column);
        }
    }

    private void follow(ColumnPlan column, Shape existing, int at) throws SQLException {
        Declared actual = existing.columns().get(at);
        Declared wanted = column.wanted();
        StoredColumn before = former == null ? null : former.columns().get(column.name());
        String type = actual.generated()
                ? actual.type()
                : typeFor(column, actual, existing.table().columns().get(at), before);
        // A NOT NULL that the source never had is the user's own.
        boolean nullable = actual.nullable() || (wanted.nullable() && before != null && !before.nullable());
        if (!type.equals(actual.type()) || nullable != actual.nullable()) {
            statements.addAll(target.catalogue().redefine(existing.table(), actual, type, nullable));
            notes.add(
                    "widened column " + actual.name() + " to " + type + (nullable == actual.nullable() ? "" : " NULL"));
        }
        if (nullable && !wanted.nullable() && former != null && (before == null || before.nullable())) {
            toBeRequired.add(column);
        }
    }

    /** The type that the column is to have. */
    private String typeFor(ColumnPlan column, Declared actual, DbColumn held, @Nullable StoredColumn before) {
        String wanted = column.wanted().type();
        Enumeration labels = column.wanted().enumeration();
        Enumeration own = actual.enumeration();
        if (labels != null
                && own != null
                && wanted.endsWith("[]") == actual.type().endsWith("[]")) {
            enumerations.add(new Enumeration(own.home(), own.name(), labels.labels()));
            return actual.type();
        }
        if (wanted.equals(actual.type())) {
            return wanted;
        }
        Capacity need = capacityOf(wanted);
        Capacity has = capacityOf(actual.type());
        boolean hasChanged = before != null && !before.type().equals(wanted);
        if (before != null && hasChanged && !need.holds(capacityOf(before.type())) && !need.equals(has)) {
            return refuse(
                    actual, "has changed from " + before.type() + " to " + wanted + ", which is not wider", wanted);
        }
        boolean wasOurs = before != null && hasChanged && before.type().equals(actual.type());
        // We would make it larger than the source's, but one of the user's need not be.
        boolean suffices = has.holds(need)
                || (source.dialect().keepsToItsTypes()
                        && has.family().equals(need.family())
                        && has.holds(Capacity.of(column.declared().type(), source.catalogue())));
        if (need.holds(has) && (wasOurs || !suffices)) {
            return wanted;
        }
        return suffices || takes(column, held, has)
                ? actual.type()
                : refuse(actual, "is " + actual.type() + " in the target, but needs to be " + wanted, wanted);
    }

    /** Whether a column that the user has made takes each value unchanged, or else refuses it. */
    private boolean takes(ColumnPlan column, DbColumn held, Capacity has) {
        Type from = source.dialect().typeOf(column.source());
        Type to = target.dialect().typeOf(held);
        if (has.family().equals(Capacity.TEXT)) {
            return from.kind() != Kind.BINARY;
        }
        boolean isChecked = !source.isOfOneKindWith(target.database());
        return isChecked
                && (from.kind() == to.kind()
                        || (isNumeric(from) && isNumeric(to))
                        || (from.isText() && to.kind() == Kind.UUID)
                        || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP));
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.kind() == Kind.BOOLEAN;
    }

    private Capacity capacityOf(String type) {
        return Capacity.of(type, target.catalogue());
    }

    private String refuse(Declared actual, String why, String wanted) {
        refuse("column \"" + actual.name() + "\" " + why, "Alter it to " + wanted + " in the target");
        return actual.type();
    }

    private void refuse(String what, String remedy) {
        problems.add("table " + plan.label() + ": " + what + ". " + remedy
                + ", or drop the table there to have it copied anew.");
    }

    /** A column that was never copied is the user's own, and is left alone. */
    private void requireSameColumnsAndKey(List<Declared> others, Shape existing) {
        if (former == null) {
            return;
        }
        for (Declared other : others) {
            if (former.columns().keySet().stream().anyMatch(other.name()::equalsIgnoreCase)) {
                refuse(
                        "column \"" + other.name()
                                + "\" is no longer copied from the source, so its values would grow stale",
                        "Drop or rename it in the target");
            }
        }
        List<String> key = plan.key().stream().map(ColumnPlan::name).toList();
        if (!folded(key).equals(folded(former.key())) && !folded(key).equals(folded(existing.key()))) {
            refuse(
                    "its key has changed from (" + Wording.list(former.key()) + ") to (" + Wording.list(key) + ")",
                    "Give the target that primary key");
        }
    }

    private static Set<String> folded(List<String> names) {
        return new HashSet<>(
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
    }
}
