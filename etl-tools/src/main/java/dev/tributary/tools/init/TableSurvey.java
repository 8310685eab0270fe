package dev.tributary.tools.init;

import dev.tributary.data.Column;
import dev.tributary.data.Type;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.xml.UniqueNames;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source written {@code table:NAME} or {@code table:NAME@CONNECTION}. The database gives its types. */
record TableSurvey(String table, @Nullable String connection) {
    private static final Pattern FORM = Pattern.compile("(?is)table:(.+?)(?:@([^@\\]\"]+))?");

    /** Null if the source is not a table. */
    static @Nullable TableSurvey parse(String source) {
        Matcher parts = FORM.matcher(source);
        return parts.matches() ? new TableSurvey(parts.group(1), parts.group(2)) : null;
    }

    Draft draft(Probe probe, String name, String connectionName) {
        Draft draft =
                new Draft("jdbc-source", name).set("connection", connectionName).set("table", table);
        UniqueNames taken = new UniqueNames(List.of());
        for (Column column : probe.columns(draft.toTag()).columns()) {
            String tidy = taken.claim(Field.tidy(column.name()));
            draft.fields.add(
                    new Field(tidy, tidy.equals(column.name()) ? null : column.name()).as(column.type(), null));
        }
        if (!DatabaseConnection.named(connectionName, probe.binder()).keepsToItsTypes()) {
            try {
                probe.read(List.of(draft.toTag()), batch -> {});
            } catch (RunFailure misfit) {
                chooseByValues(draft, probe);
            }
        }
        return draft;
    }

    /** SQLite lets a column hold anything, whatever its type says. */
    private static void chooseByValues(Draft draft, Probe probe) {
        List<Field> declared = List.copyOf(draft.fields);
        draft.fields.replaceAll(field -> field.type().equals(Type.BINARY) ? field : field.as(Type.STRING, null));
        List<ColumnProfile> profiles = draft.profile(probe, () -> new ColumnProfile(DotDoubt.NONE, true));
        for (int column = 0; column < profiles.size(); column++) {
            Type type = declared.get(column).type();
            if (!type.isText() && !type.equals(Type.BINARY)) {
                draft.fields.set(column, profiles.get(column).choose(declared.get(column)));
            }
        }
    }
}
