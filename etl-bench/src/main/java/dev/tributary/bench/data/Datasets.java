package dev.tributary.bench.data;

import static dev.tributary.bench.data.RandomRow.words;

import dev.tributary.bench.data.GeneratedRows.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the generated tables hold. */
final class Datasets {
    private static final int CUSTOMER_ROWS = 1_000_000;
    private static final int PRODUCT_ROWS = 50_000;
    private static final int PAGE_ROWS = 300_000;

    /** The addresses of pages differ only after these 70 characters. */
    private static final String SITE = "https://shop.example.com/catalogue/home-and-garden/products/view?item=";

    private static final List<String> STATUSES = words("new confirmed shipped delivered returned cancelled");
    private static final List<String> EVENT_KINDS = words("open click login search purchase unsubscribe");
    private static final List<String> MATERIALS = words("Steel Oak Cotton Glass Bamboo Ceramic");
    private static final List<String> THINGS = words("lamp chair bottle shelf basket clock tray");
    private static final List<String> CATEGORIES = words("Kitchen Garden Office Bathroom Outdoors");
    private static final List<String> TIERS = words("basic standard premium partner trial");
    private static final List<String> MONTHS = words("jan feb mar apr may jun jul aug sep oct nov dec");
    private static final List<String> NAME_STARTS =
            words("Mü Mu Schö Scho Ä A Ö O É E Gr Kö Ko Bä Ba Zi Wei de De von Lé Le Ñu Nu Å");
    private static final List<String> SYLLABLES =
            words("ller mann berg ßel ssel gen dorf lin ré re stein bach hä ha ner ki tz wald");
    private static final List<String> CITIES = List.of("""
            Amsterdam,Auckland,Berlin,Buenos Aires,Cairo,Chicago,Dublin,Lagos,Lisbon,London,Madrid,Melbourne,Mumbai,\
            Nairobi,New York,Osaka,Oslo,Paris,Toronto""".split(","));

    /** Each has an email address of its own. */
    static final GeneratedRows CUSTOMERS = new GeneratedRows(
            "customers",
            CUSTOMER_ROWS,
            new Column("customer_id", "int32", RandomRow::id),
            new Column("email", "string", row -> new Person(row.id(), row.scale).email()),
            new Column("name", "string", row -> new Person(row.id(), row.scale).name()),
            new Column("city", "string", row -> row.pick(CITIES)),
            new Column("signup_date", "date", RandomRow::date));

    /** What visitors did, by email address. 2% of the addresses are no customer's. */
    static final GeneratedRows EVENTS = new GeneratedRows(
            "events",
            2_500_000,
            new Column("event_id", "int64", row -> 9_000_000_000L + row.id()),
            new Column("email", "string", row -> new Person(row.reference(CUSTOMER_ROWS, 2), row.scale).email()),
            new Column("kind", "string", row -> row.pick(EVENT_KINDS)),
            new Column("occurred_at", "timestamp", RandomRow::timestamp));

    static final GeneratedRows PRODUCTS = new GeneratedRows(
            "products",
            PRODUCT_ROWS,
            new Column("product_id", "int32", RandomRow::id),
            new Column(
                    "product_name",
                    "string",
                    row -> row.pick(MATERIALS) + " " + row.pick(THINGS) + " " + row.below(1000)),
            new Column("category", "string", row -> row.pick(CATEGORIES)),
            new Column("price", "decimal(12,2)", row -> row.money(500)));

    static final GeneratedRows ARTICLES = new GeneratedRows(
            "articles",
            150_000,
            new Column("article_id", "int32", RandomRow::id),
            new Column("published", "date", RandomRow::date),
            new Column("body", "string", Datasets::longText));

    /** Twelve months of each account, in order. */
    static final GeneratedRows BALANCES = new GeneratedRows(
            "balances",
            8_400_000,
            new Column("account_id", "int32", row -> row.number / MONTHS.size() + 1),
            new Column("month", "string", row -> MONTHS.get(row.number % MONTHS.size())),
            new Column("amount", "decimal(12,2)", row -> row.money(10_000)));

    static final GeneratedRows LEDGER = new GeneratedRows(
            "ledger",
            1_500_000,
            new Column("entry_id", "int64", RandomRow::id),
            new Column("account_id", "int32", row -> row.reference(100_000, 0)),
            new Column("debit", "decimal(38,10)", Datasets::wideAmount),
            new Column("credit", "decimal(38,10)", Datasets::wideAmount));

    static final GeneratedRows MEMBERS = new GeneratedRows(
            "members",
            1_000_000,
            new Column("member_id", "int32", RandomRow::id),
            new Column("name", "string", row -> accentedName(row) + " " + accentedName(row)),
            new Column("joined", "date", RandomRow::date));

    static final GeneratedRows PAGES = new GeneratedRows(
            "pages",
            PAGE_ROWS,
            new Column("url", "string", row -> SITE + row.id()),
            new Column("created", "date", RandomRow::date),
            new Column("words", "int32", row -> row.below(5000)));

    static final GeneratedRows VISITS = new GeneratedRows(
            "visits",
            2_000_000,
            new Column("visit_id", "int64", RandomRow::id),
            new Column("url", "string", row -> SITE + row.reference(PAGE_ROWS, 1)),
            new Column("customer_id", "int32", Datasets::skewedCustomer),
            new Column("seconds", "int32", row -> row.below(600)));

    private Datasets() {}

    /** 2% name an unknown customer, 0.5% name none, and 1% name an unknown product. */
    static GeneratedRows orders(int standardRows) {
        return new GeneratedRows(
                "orders",
                standardRows,
                new Column("order_id", "int64", row -> 5_000_000_000L + row.id()),
                new Column("customer_id", "int32", row -> row.percent(0.5) ? null : row.reference(CUSTOMER_ROWS, 2)),
                new Column("product_id", "int32", row -> row.reference(PRODUCT_ROWS, 1)),
                new Column("order_date", "date", RandomRow::date),
                new Column("quantity", "int32", row -> 1 + row.below(99)),
                new Column("amount", "decimal(12,2)", row -> row.money(10_000)),
                new Column("status", "string", row -> row.pick(STATUSES)),
                new Column("note", "string", RandomRow::note));
    }

    /** A later state, still in the order of the ids: 10% have another status, and 2% have made way for new orders. */
    static GeneratedRows revised(GeneratedRows orders) {
        return orders.renumbered((numbers, scale) -> Arrays.stream(numbers)
                        .map(number -> number + number / 50)
                        .toArray())
                .editing("status", (status, row) -> row.percent(10) ? "refunded" : status);
    }

    /** A third have a quantity that is no number. */
    static GeneratedRows faulty(GeneratedRows orders) {
        return orders.editing("quantity", (quantity, row) -> row.below(3) == 0 ? "n/a" : quantity);
    }

    /** The notes keep to the letters that Windows-1252 shares with Latin-1, which is what DuckDB can read. */
    static GeneratedRows western(GeneratedRows orders) {
        return orders.editing("note", (note, row) -> note.charAt(0) > 0xFF ? "æ" + note.substring(1) : note);
    }

    /** Dates such as 31.01.2024, and a decimal comma. */
    static GeneratedRows german(GeneratedRows orders) {
        DateTimeFormatter dayFirst = DateTimeFormatter.ofPattern("dd.MM.uuuu", Locale.ROOT);
        return orders.editing("order_date", (date, row) -> LocalDate.parse(date).format(dayFirst))
                .editing("amount", (amount, row) -> amount.replace('.', ','));
    }

    /** Forty columns of most types, a tenth of whose values are NULL. */
    static GeneratedRows accounts() {
        Stream<Stream<Column>> groups = Stream.of(
                Stream.of(new Column("account_id", "int32", RandomRow::id)),
                numbered(12, "month", "decimal(12,2)", row -> row.money(10_000)),
                numbered(8, "count", "int32", row -> row.below(100_000)),
                numbered(6, "tier", "string", row -> row.pick(TIERS)),
                numbered(4, "day", "date", RandomRow::date),
                numbered(3, "flag", "boolean", row -> row.percent(50)),
                numbered(2, "score", "float64", row -> (1001 + 2 * row.below(5_000_000)) / 1000.0),
                numbered(2, "seen", "timestamp", RandomRow::timestamp),
                numbered(1, "token", "uuid", row -> new UUID(row.random.nextLong(), row.random.nextLong())),
                numbered(1, "note", "string", RandomRow::note));
        return new GeneratedRows(
                "accounts", 600_000, groups.flatMap(group -> group).toArray(Column[]::new));
    }

    private static Stream<Column> numbered(
            int count, String name, String type, Function<RandomRow, @Nullable Object> value) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number ->
                        new Column(name + "_" + number, type, row -> row.percent(10) ? null : value.apply(row)));
    }

    /** About 2,000 characters, mostly with commas and quotes and sometimes line ends. One in 1,000 is far longer. */
    private static String longText(RandomRow row) {
        int length = row.below(row.percent(0.1) ? 400_000 : 3600);
        StringBuilder body = new StringBuilder("Notice");
        while (body.length() < length) {
            body.append(". ").append(Objects.toString(row.note(), ""));
        }
        return body.toString();
    }

    /** About 30 digits, which leaves room for sums in 38. */
    private static String wideAmount(RandomRow row) {
        BigDecimal units = BigDecimal.valueOf(row.random.nextLong(), 10);
        return units.multiply(BigDecimal.valueOf(row.random.nextLong() >>> 28)).toPlainString();
    }

    /** With accents and either letter case, so that a language orders names unlike their bytes. */
    private static String accentedName(RandomRow row) {
        return row.pick(NAME_STARTS) + row.pick(SYLLABLES) + (row.percent(50) ? row.pick(SYLLABLES) : "");
    }

    /** One customer has half of the rows, and among the rest low ids are far more frequent than high ones. */
    private static int skewedCustomer(RandomRow row) {
        int customers = row.scale.rows(CUSTOMER_ROWS);
        return row.percent(50) ? 1 + customers / 2 : (int) StrictMath.pow(customers, row.random.nextDouble());
    }
}
