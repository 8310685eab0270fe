package dev.tributary.bench.data;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Orders with something changed. */
final class Variants {
    private static final int DATE = 3;
    private static final int QUANTITY = 4;
    private static final int AMOUNT = 5;
    private static final int STATUS = 6;
    private static final int NOTE = 7;
    private static final int REPLACED_ONE_IN = 50;

    private Variants() {}

    /** A later state, still in the order of the ids: 10% have another status, and 2% have made way for new orders. */
    static Table revised(Table orders) {
        return new Table() {
            @Override
            public List<Column> columns() {
                return orders.columns();
            }

            @Override
            public int rowCount(Scale scale) {
                return orders.rowCount(scale);
            }

            @Override
            public List<@Nullable String> row(int number, Scale scale) {
                List<@Nullable String> row = orders.row(number + number / REPLACED_ONE_IN, scale);
                if (new Dice("revised", number).percent(10)) {
                    row.set(STATUS, "refunded");
                }
                return row;
            }
        };
    }

    /** A third have a quantity that is no number. */
    static Table faulty(Table orders) {
        return new Edited(orders, (row, dice) -> {
            if (dice.below(3) == 0) {
                row.set(QUANTITY, "n/a");
            }
        });
    }

    /** The notes keep to the letters that Windows-1252 shares with Latin-1, which is what DuckDB can read. */
    static Table western(Table orders) {
        return new Edited(orders, (row, dice) -> {
            String note = row.get(NOTE);
            if (note != null && note.charAt(0) > 0xFF) {
                row.set(NOTE, "æ" + note.substring(1));
            }
        });
    }

    /** Dates such as 31.01.2024, and a decimal comma. */
    static Table german(Table orders) {
        return new Edited(orders, (row, dice) -> {
            String date = requireNonNull(row.get(DATE));
            row.set(DATE, date.substring(8) + "." + date.substring(5, 7) + "." + date.substring(0, 4));
            row.set(AMOUNT, requireNonNull(row.get(AMOUNT)).replace('.', ','));
        });
    }

    private record Edited(Table original, BiConsumer<List<@Nullable String>, Dice> edit) implements Table {
        @Override
        public List<Column> columns() {
            return original.columns();
        }

        @Override
        public int rowCount(Scale scale) {
            return original.rowCount(scale);
        }

        @Override
        public List<@Nullable String> row(int number, Scale scale) {
            List<@Nullable String> row = original.row(number, scale);
            edit.accept(row, new Dice("edited", number));
            return row;
        }
    }
}
