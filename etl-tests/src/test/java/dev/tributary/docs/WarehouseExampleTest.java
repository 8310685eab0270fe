package dev.tributary.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarehouseExampleTest {
    private static final String PACKAGE = "src/etl/warehouse.xml";

    @Test
    void changesNothingWhenRunTwiceAndThenLoadsOnlyWhatIsNew(@TempDir Path folder) throws IOException {
        for (String part : List.of("src", "data")) {
            PathUtils.copyDirectory(Manual.ROOT.resolve("examples").resolve(part), folder.resolve(part));
        }
        Project project = new Project(folder);
        for (int run = 0; run < 2; run++) {
            project.run(PACKAGE).succeeds();
            for (String name : List.of("warehouse-customers.csv", "warehouse-sales.csv", "warehouse-rejects.csv")) {
                assertThat(project.read("target/etl/" + name))
                        .isEqualTo(Files.readString(
                                Manual.ROOT.resolve("src/it/examples/expected").resolve(name)));
            }
        }

        String sales = project.read("target/etl/warehouse-sales.csv");
        project.write(
                        "data/warehouse/customers-2024-03.csv",
                        "customer_id,company,city,changed\nC2,Birch Tools,Gent,2024-03-01\n")
                .write(
                        "data/warehouse/sales-2024-03.csv",
                        "sale_id,sold,customer_id,sku,quantity\n9,2024-03-02,C2,P1,1\n")
                .run(PACKAGE)
                .succeeds();
        assertThat(project.read("target/etl/warehouse-sales.csv")).isEqualTo(sales + "9,2024-03-02,6,1,1,12.50\n");
    }
}
