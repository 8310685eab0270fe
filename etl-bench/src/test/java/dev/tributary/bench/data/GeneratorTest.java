package dev.tributary.bench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tributary.bench.verify.Check;
import dev.tributary.bench.verify.CsvRows;
import dev.tributary.bench.verify.KeyOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
    private static final Scale SCALE = new Scale(0.01);

    @TempDir
    Path root;

    @Test
    void ordersHaveTheStatedShares() throws IOException {
        List<String> customers = column(CsvInput.ORDERS, 1);
        assertThat(customers).hasSize(50_000);
        assertShare(customers, Objects::isNull, 0.5);
        assertShare(customers, id -> id != null && Integer.parseInt(id) > 10_000, 2);
        assertShare(column(CsvInput.ORDERS, 2), id -> Integer.parseInt(id) > 500, 1);

        List<String> notes = column(CsvInput.ORDERS, 7).stream()
                .map(note -> Objects.toString(note, ""))
                .toList();
        assertThat(notes).allMatch(note -> note.length() <= 40);
        assertShare(notes, note -> note.contains(","), 2.5);
        assertShare(notes, note -> note.contains("\""), 2.5);
        assertShare(notes, note -> note.chars().anyMatch(character -> character > 127), 3);
        assertShare(notes, note -> note.contains("\n"), 0.1);
    }

    @Test
    void eventsNameCustomersByUniqueEmail() throws IOException {
        Set<String> emails = Set.copyOf(column(CsvInput.CUSTOMERS, 1));
        assertThat(emails).hasSize(10_000);
        assertShare(column(CsvInput.EVENTS, 1), email -> !emails.contains(email), 2);
    }

    @Test
    void productsHaveUniqueIds() throws IOException {
        assertThat(column(CsvInput.PRODUCTS, 0)).hasSize(500).doesNotHaveDuplicates();
    }

    @Test
    void sortedCopiesHoldTheShuffledRows() throws IOException {
        assertSortedCopy(CsvInput.ORDERS_SORTED, CsvInput.ORDERS);
        assertSortedCopy(CsvInput.CUSTOMERS_SORTED, CsvInput.CUSTOMERS);
    }

    @Test
    void writesTheSameBytesEveryTime(@TempDir Path other) throws IOException {
        assertThat(provide(CsvInput.ORDERS))
                .hasSameBinaryContentAs(new DataFolder(other, SCALE).provide(CsvInput.ORDERS));
    }

    @Test
    void reusesFilesOfTheSameScaleOnly() throws IOException {
        Files.writeString(provide(CsvInput.PRODUCTS), "kept");
        assertThat(provide(CsvInput.PRODUCTS)).hasContent("kept");
        assertThat(new DataFolder(root, new Scale(0.02)).provide(CsvInput.PRODUCTS))
                .content()
                .startsWith("product_id");
    }

    @Test
    void neverNamesAHalfWrittenFile() {
        Path folder = new DataFolder(root, SCALE).path();
        Input failing = new Input() {
            @Override
            public String fileName() {
                return "half.csv";
            }

            @Override
            public void write(Path file, Scale scale) throws IOException {
                Files.writeString(file, "half");
                assertThat(folder.resolve(fileName())).doesNotExist();
                throw new IOException("disk full");
            }
        };
        assertThatThrownBy(() -> provide(failing)).hasMessage("disk full");
        assertThat(folder).isEmptyDirectory();
    }

    private void assertSortedCopy(Input sorted, Input shuffled) throws IOException {
        KeyOrder order = new KeyOrder("customer_id");
        Check.SAME_ROWS.compare(provide(sorted), provide(shuffled));
        order.require(provide(sorted));
        assertThatThrownBy(() -> order.require(provide(shuffled))).hasMessageContaining("not in order");
    }

    private static void assertShare(List<String> values, Predicate<String> test, double percent) {
        assertThat(100.0 * values.stream().filter(test).count() / values.size())
                .isCloseTo(percent, withinPercentage(30));
    }

    private List<String> column(Input input, int index) throws IOException {
        List<String> values = new ArrayList<>();
        CsvRows.forEach(provide(input), row -> values.add(row.get(index)));
        return values.subList(1, values.size());
    }

    private Path provide(Input input) throws IOException {
        return new DataFolder(root, SCALE).provide(input);
    }
}
