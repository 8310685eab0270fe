package dev.tributary.jdbc.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.Libraries;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** As under Maven, where the project's dependencies are in a child of the loader that has the connector. */
class DriverFinderTest {
    private static final ClassLoader BARE = ClassLoader.getPlatformClassLoader();
    private static final ClassLoader WITH_DRIVERS = DriverFinderTest.class.getClassLoader();

    private final List<String> fetched = new ArrayList<>();
    private final Libraries recording = (group, artifact, version) -> fetched.add(artifact);

    private static String find(String database, Libraries libraries, ClassLoader own, ClassLoader run) {
        Address address = new Address("jdbc:" + database + ":", null, new Credentials(null, null), true);
        DriverFinder finder = new DriverFinder(address, Dialects.of(address.url(), List.of()), libraries, own, run);
        return finder.require().get().getClass().getName();
    }

    @Test
    void aDriverThatIsLinkedToIsFetchedThoughTheProjectHasIt() {
        assertThat(find("h2", recording, BARE, WITH_DRIVERS)).isEqualTo("org.h2.Driver");
        for (String database : List.of("postgresql", "sqlserver")) {
            assertThatThrownBy(() -> find(database, recording, BARE, WITH_DRIVERS))
                    .hasMessageContaining("there is no driver");
        }
        assertThat(fetched).containsExactly("postgresql", "mssql-jdbc");
    }

    @Test
    void oneBesideTheConnectorIsNotFetched() {
        assertThat(find("postgresql", recording, WITH_DRIVERS, BARE)).isEqualTo("org.postgresql.Driver");
        assertThat(fetched).isEmpty();
    }

    @Test
    void theProjectsCopyCannotServeForOneThatIsLinkedTo() {
        Libraries offline = (group, artifact, version) -> {
            throw new Mistake("offline");
        };
        assertThatThrownBy(() -> find("postgresql", offline, BARE, WITH_DRIVERS))
                .hasMessage("offline");
    }
}
