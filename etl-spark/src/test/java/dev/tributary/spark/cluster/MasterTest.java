package dev.tributary.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.spark.TwoExecutors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MasterTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "local",
                "local[*]",
                "local[2, 3]",
                "local-cluster[2,1,1024]",
                "spark://localhost:7077",
                "spark://127.0.0.1:7077,[::1]:7078",
                TwoExecutors.MASTER
            })
    void theFormsOfSparkAndOfItsManagersPass(String url) {
        assertThatNoException().isThrownBy(new Master(url)::check);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "locl",
                "local[0]",
                "local[two]",
                "local[2",
                "spark://",
                "spark://localhost",
                "spark://localhost:70777",
                "localhost:7077",
                "yarn"
            })
    void othersAreRefused(String url) {
        assertThatThrownBy(new Master(url)::check).hasMessageContaining("the master cannot be \"" + url + "\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"local|1", "local[8]|8", "local[3,2]|3", "spark://localhost:7077|0"})
    void onlyALocalOneRunsTasksInThisJvm(String url, int slots) {
        assertThat(new Master(url).localSlots()).isEqualTo(slots);
    }
}
