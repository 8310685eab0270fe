package dev.tributary.bench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tributary.bench.verify.CsvValues;
import dev.tributary.bench.verify.OutputChecks;
import dev.tributary.bench.verify.RowCheck;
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
    private static final Scale SCALE = Scale.of(Scale.Size.USUAL, 0.01);

    @TempDir
    Path root;

    @Test
    void ordersHaveTheStatedShares() throws IOException {
        List<String> customers = column("orders.csv", 1);
        assertThat(customers).hasSize(50_000);
        assertShare(customers, Objects::isNull, 0.5);
        assertShare(customers, id -> id != null && Integer.parseInt(id) > 10_000, 2);
        assertShare(column("orders.csv", 2), id -> Integer.parseInt(id) > 500, 1);

        List<String> notes = column("orders.csv", 7).stream()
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
        Set<String> emails = Set.copyOf(column("customers.csv", 1));
        assertThat(emails).hasSize(10_000);
        assertShare(column("events.csv", 1), email -> !emails.contains(email), 2);
    }

    @Test
    void productsHaveUniqueIds() throws IOException {
        assertThat(column("products.csv", 0)).hasSize(500).doesNotHaveDuplicates();
    }

    @Test
    void sortedCopiesHoldTheShuffledRows() throws IOException {
        assertSortedCopy("orders-sorted.csv", "orders.csv");
        assertSortedCopy("customers-sorted.csv", "customers.csv");
    }

    @Test
    void writesTheSameBytesEveryTime(@TempDir Path other) throws IOException {
        assertThat(provide("orders.csv"))
                .hasSameBinaryContentAs(new DataFolder(other, SCALE).provide(DataFiles.named("orders.csv")));
    }

    @Test
    void reusesFilesOfTheSameScaleOnly() throws IOException {
        Files.writeString(provide("products.csv"), "kept");
        assertThat(provide("products.csv")).hasContent("kept");
        assertThat(new DataFolder(root, Scale.of(Scale.Size.USUAL, 0.02)).provide(DataFiles.named("products.csv")))
                .content()
                .startsWith("product_id");
    }

    @Test
    void neverNamesAHalfWrittenFile() {
        Path folder = new DataFolder(root, SCALE).path();
        DataFile.Generator generator = (file, scale) -> {
            Files.writeString(file, "half");
            assertThat(folder.resolve("half.csv")).doesNotExist();
            throw new IOException("disk full");
        };
        assertThatThrownBy(() -> new DataFolder(root, SCALE).provide(new DataFile("half.csv", generator, null)))
                .hasMessage("disk full");
        assertThat(folder).isEmptyDirectory();
    }

    private void assertSortedCopy(String sorted, String shuffled) throws IOException {
        RowCheck.SAME_ROWS.compare(provide(sorted), provide(shuffled));
        OutputChecks.requireOrder(provide(sorted), "customer_id");
        assertThatThrownBy(() -> OutputChecks.requireOrder(provide(shuffled), "customer_id"))
                .hasMessageContaining("not in order");
    }

    private static void assertShare(List<String> values, Predicate<String> test, double percent) {
        assertThat(100.0 * values.stream().filter(test).count() / values.size())
                .isCloseTo(percent, withinPercentage(30));
    }

    private List<String> column(String input, int index) throws IOException {
        List<String> values = new ArrayList<>();
        CsvValues.forEach(provide(input), row -> values.add(row.get(index)));
        return values.subList(1, values.size());
    }

    private Path provide(String input) throws IOException {
        return new DataFolder(root, SCALE).provide(DataFiles.named(input));
    }
}
