package dev.tributary.bench.data;

import dev.tributary.bench.BenchmarkException;
import java.util.List;
import java.util.regex.Pattern;

/** Every file that can be generated. */
public final class Inputs {
    private static final Pattern MENTION = Pattern.compile("\\$\\{data}/([\\w.-]+)");
    private static final Table WEB_ORDERS = new Orders(2_000_000);

    private static final List<Input> ALL = List.of(
            CsvInput.ORDERS,
            CsvInput.ORDERS_SORTED,
            CsvInput.TEN_ORDERS,
            CsvInput.ORDERS_TO_LOAD,
            CsvInput.SHEET_ORDERS,
            CsvInput.CUSTOMERS,
            CsvInput.CUSTOMERS_SORTED,
            CsvInput.EVENTS,
            CsvInput.PRODUCTS,
            WorkbookInput.ORDERS,
            XmlInput.ORDERS,
            numbered("web-orders.csv", WEB_ORDERS),
            numbered("web-orders-revised.csv", Variants.revised(WEB_ORDERS)),
            numbered("web-orders-faulty.csv", Variants.faulty(WEB_ORDERS)),
            numbered("web-orders-quoted.csv", WEB_ORDERS).in(CsvStyle.QUOTED),
            numbered("web-orders-1252.csv", Variants.western(WEB_ORDERS)).in(CsvStyle.WINDOWS_1252),
            numbered("web-orders-german.csv", Variants.german(WEB_ORDERS)).in(CsvStyle.SEMICOLONS),
            new SmallFiles("web-orders", numbered("part.csv", WEB_ORDERS)),
            numbered("stored-orders.csv", new Orders(200_000)),
            numbered("stored-orders-revised.csv", Variants.revised(new Orders(200_000))),
            numbered("accounts.csv", new Accounts()),
            numbered("articles.csv", new Articles()),
            numbered("balances.csv", new Balances()),
            numbered("ledger.csv", new Ledger()),
            numbered("members.csv", new Members()),
            new CsvInput("pages.csv", new Pages(), RowOrder.shuffled()),
            numbered("visits.csv", new Visits()),
            new FixedInput(),
            new JsonPages());

    private Inputs() {}

    public static Input named(String fileName) {
        return ALL.stream()
                .filter(input -> input.fileName().equals(fileName))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("Nothing generates " + fileName + "."));
    }

    /** Those that a package or a peer's script names as <code>${data}/name</code>. */
    public static List<Input> mentionedIn(String text) {
        return MENTION.matcher(text)
                .results()
                .map(found -> named(found.group(1)))
                .toList();
    }

    private static CsvInput numbered(String fileName, Table table) {
        return new CsvInput(fileName, table, RowOrder.numbered());
    }
}
