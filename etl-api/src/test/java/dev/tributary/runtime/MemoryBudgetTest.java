package dev.tributary.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(100);
    private final List<String> spills = new ArrayList<>();

    private final class Holder {
        private final MemoryBudget.Reservation reservation;

        Holder(String name, long bytes) {
            reservation = budget.spillable(() -> spill(name));
            reservation.reserve(bytes);
        }

        private void spill(String name) {
            spills.add(name);
            reservation.releaseAll();
        }
    }

    @Test
    void nothingSpillsUntilTheLimitWouldBePassed() {
        new Holder("first", 60);
        Holder second = new Holder("second", 40);
        assertThat(spills).isEmpty();
        assertThat(budget.used()).isEqualTo(100);

        second.reservation.reserve(1);
        assertThat(spills).containsExactly("first");
        assertThat(budget.used()).isEqualTo(41);
    }

    @Test
    void theLargestSpillFirstAndNoMoreThanMakeRoom() {
        new Holder("small", 10);
        new Holder("large", 50);
        new Holder("middle", 30);
        new Holder("new", 70);
        assertThat(spills).containsExactly("large", "middle");
        assertThat(budget.used()).isEqualTo(80);
    }

    @Test
    void theCallerItselfMaySpill() {
        Holder only = new Holder("only", 90);
        only.reservation.reserve(20);
        assertThat(spills).containsExactly("only");
        assertThat(only.reservation.held()).isEqualTo(20);
    }

    @Test
    void whatCannotSpillMakesOthersSpillAndIsThenLetOver() {
        new Holder("empty", 0);
        new Holder("rows", 10);
        MemoryBudget.Reservation fixed = budget.fixed();
        fixed.reserve(150);
        fixed.reserve(5);
        assertThat(spills).containsExactly("rows");
        assertThat(budget.used()).isEqualTo(155);
    }

    @Test
    void whatIsReleasedOrClosedMakesRoom() {
        Holder closed = new Holder("closed", 50);
        Holder shrunk = new Holder("shrunk", 50);
        closed.reservation.close();
        shrunk.reservation.release(20);
        new Holder("new", 70);
        assertThat(spills).isEmpty();
        assertThat(budget.used()).isEqualTo(100);
    }

    @Test
    void aSpillThatKeepsItsMemoryIsABugAndNotALoop() {
        budget.spillable(() -> {}).reserve(80);
        assertThatThrownBy(() -> new Holder("new", 30))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("a spill left 80 bytes reserved");
    }
}
