package dev.tributary.bench.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Amounts of 38 digits' precision, which have about 30 and so leave room for their sums. */
final class Ledger implements Table {
    @Override
    public List<Column> columns() {
        return List.of(
                new Column("entry_id", "int64"),
                new Column("account_id", "int32"),
                new Column("debit", "decimal(38,10)"),
                new Column("credit", "decimal(38,10)"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(1_500_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("ledger", number);
        return Arrays.asList(
                Integer.toString(number + 1),
                Integer.toString(dice.reference(scale.of(100_000), 0)),
                amount(dice),
                amount(dice));
    }

    private static String amount(Dice dice) {
        BigInteger unscaled = BigInteger.valueOf(dice.bits()).multiply(BigInteger.valueOf(dice.bits() >>> 28));
        return new BigDecimal(unscaled, 10).toPlainString();
    }
}
