package dev.tributary.http.odata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project, and a service that grants tokens. Each test has its own, since a request that it gave up on may come late. */
abstract class ServiceFixture {
    static final String ID = "<column name='id' type='int32'/>";

    Service service;
    Project project;

    @AfterEach
    void stop() {
        service.stop();
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder);
        service = new Service();
        service.answers("/token", Service.token("granted-token", 3599));
    }

    static String flow(String attributes, String columns) {
        return "<dataflow><odata-source name='s' connection='crm' entity-set='contacts' %s>%s</odata-source><csv-destination path='out.csv'/></dataflow>"
                .formatted(attributes, columns);
    }

    Result run(String connection, String attributes, String columns) {
        Result result = project.runPackage(service.connection(connection) + flow(attributes, columns));
        assertThat(result.log()).doesNotContain("s3cret", "granted-token");
        return result;
    }
}
