package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A source and a target, and a package that replicates the one to the other. */
abstract class ReplicaFixture {
    Project project;
    Store source;
    Store target;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
    }

    void open(Brand from, Brand to) throws SQLException, IOException {
        source = new Store(from, project.folder());
        target = new Store(to, project.folder());
    }

    @AfterEach
    void end() throws SQLException, IOException {
        for (Store store : new Store[] {source, target}) {
            if (store != null) {
                store.close();
            }
        }
    }

    String connections() {
        return source.element("shop") + target.element("warehouse");
    }

    Result replicate(String attributes) {
        return replicate(attributes, "");
    }

    Result replicate(String attributes, String children) {
        return project.runPackage(connections() + "<replicate name='copy' from='shop' to='warehouse' " + attributes
                + ">" + children + "</replicate>");
    }

    void assertAlike(String... tables) throws SQLException {
        for (String table : tables) {
            assertThat(target.table(table)).as(table).isEqualTo(source.table(table));
        }
    }
}
