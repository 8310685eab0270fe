package dev.tributary.spark;

import dev.tributary.spark.cluster.Settings;
import dev.tributary.spark.cluster.SharedContext;
import java.util.Map;
import org.junit.platform.suite.api.AfterSuite;
import org.junit.platform.suite.api.BeforeSuite;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/** The engine's random data flows, whose expected bytes come from SQL, in parts of a few rows. {@code -Dfuzz.count} asks for more. */
@Suite
@SelectClasses(names = "dev.tributary.flows.RandomFlowTest")
class RandomFlowsOnSparkTest {
    private static final Map<String, String> SETTINGS =
            Map.of("etl.engine", "spark", Settings.PART_BYTES, "4k", Settings.BROADCAST_BYTES, "2k");

    private RandomFlowsOnSparkTest() {}

    @BeforeSuite
    static void chooseSpark() {
        System.getProperties().putIfAbsent("fuzz.count", "6");
        SETTINGS.forEach(System::setProperty);
        OneSpark.acquire();
    }

    @AfterSuite
    static void forgetIt() {
        SharedContext.release();
        SETTINGS.keySet().forEach(System::clearProperty);
    }
}
