package dev.tributary.expression.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.eval.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The quick ways of some functions, against their plain ways. */
class ShortcutsTest {
    private static final List<String> PIECES = List.of(
            ("a a b b 1 . . - _ ^ $ | | ( ) (a) (b*) (a|ab) (?:a|) (a?)? (a|b)* (a*)+ (|a)* (a|ab)+ (^|b)+ ((a|)b?)* * + ? ? *? +? {2} {0,2} {1,} {0} [ab] [^a] [a-] [-a]"
                            + " [a-c1] [\\w.] [^\\s] [\\d-a] [a&&b] [ ] []a] [^]a] [[:alpha:]] [+-[:alpha:]] [\\d-[:alpha:]] [+-1-[:alpha:]] []-a] [\\x2B-\\x31-[:alpha:]] [\\pL-[:digit:]] [a\\]] é A \\d \\D \\w \\W \\s \\S \\b \\. \\n \\- (?i) { }")
                    .split(" "));

    @Property(tries = 3000, seed = "2")
    void aPatternMatchesAlikeOnBothEngines(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder written = new StringBuilder(random.nextInt(8) == 0 ? "(?i)" : "");
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            written.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        Pattern pattern;
        try {
            pattern = Pattern.compile(written.toString());
        } catch (PatternSyntaxException malformed) {
            return;
        }
        Matches quick = new Matches(pattern, QuickPattern.of(written.toString(), true));
        Matches tester = new Matches(pattern, QuickPattern.of(written.toString(), false));
        for (int value = 0; value < 8; value++) {
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(9); left > 0; left--) {
                text.append("aaaabbbc1 .-_&A]\n\r\u000B".charAt(random.nextInt(19)));
            }
            assertThat(places(quick, pattern, text.toString()))
                    .as("%s in \"%s\"", written, text)
                    .isEqualTo(places(new Matches(pattern, null), pattern, text.toString()));
            assertThat(in(tester, text.toString()).next())
                    .as("%s in \"%s\"", written, text)
                    .isEqualTo(pattern.matcher(text).find());
        }
    }

    @Test
    void usualPatternsTakeTheQuickEngineAndRiskyOnesDoNot() {
        assertThat(List.of("^[a-z0-9._]+@[a-z.-]+\\.(com|org)$", "(\\d{3})-(\\d+)?", "\\s+"))
                .allMatch(written -> QuickPattern.of(written, true) != null);
        assertThat(List.of("(a|b)*", "(a+)+", "a(?i)k", "\\pL", "(|)".repeat(30) + "x"))
                .allMatch(written -> QuickPattern.of(written, true) == null);
    }

    @Test
    void aRangeThatEndsWithABracketOpensNoNamedClass() {
        String written = "[+-[:digit:]]";
        Pattern pattern = Pattern.compile(written);

        assertThat(places(new Matches(pattern, QuickPattern.of(written, true)), pattern, "a 1] b"))
                .containsExactly(2, 4);
        assertThatThrownBy(() -> Patterns.compile("[+-[:digit:](a{99}){99}]"))
                .hasMessageContaining("repeats written out");
    }

    @Test
    void anEmptyMatchBeforeACharacterOfTwoCharsHidesNoLaterMatch() {
        Pattern pattern = Pattern.compile("^|[^a]+");

        assertThat(places(new Matches(pattern, null), pattern, "\u20ACbba")).containsExactly(0, 0, 3, 5);
        assertThat(places(new Matches(pattern, null), pattern, "\uD83D\uDE00bba"))
                .containsExactly(0, 0, 4, 6);
    }

    @Test
    void aValueThatBacktracksGoesOnInLinearTime() {
        String written = "a*a*a*a*a*a*a*a*b";
        Pattern pattern = Pattern.compile(written);
        String text = "b " + "a".repeat(3000) + " ab";

        assertThat(places(new Matches(pattern, QuickPattern.of(written, true)), pattern, text))
                .containsExactly(0, 1, 3003, 3005);
    }

    @Test
    void aGroupThatRepeatsNeitherOverflowsTheStackNorHangs() {
        for (String written : List.of("^(a|b)*c", "^(a+)+c", "^(((a*)*)*)*c", "^((((((a|b))))))+c")) {
            Matches matches = new Matches(Pattern.compile(written), QuickPattern.of(written, false));
            for (int length = 1; length < 200_000; length *= 2) {
                assertThat(in(matches, "a".repeat(length)).next()).isFalse();
                assertThat(in(matches, "a".repeat(length) + "c").next()).isTrue();
            }
        }
    }

    @Property(tries = 5000, seed = "4")
    void aFloatIsRoundedAsItsDigitsAre(@ForAll long seed) {
        Random random = new Random(seed);
        double near = BigDecimal.valueOf(5 * (random.nextLong() >> random.nextInt(4, 64)), random.nextInt(12))
                .doubleValue();
        double value = near + (random.nextInt(5) - 2) * Math.ulp(near);
        int places = random.nextInt(14);
        for (RoundingMode mode : List.of(RoundingMode.HALF_UP, RoundingMode.HALF_EVEN, RoundingMode.UNNECESSARY)) {
            long unscaled = Unscaled.ofReal(value, places, mode);
            if (unscaled != Unscaled.BIG) {
                assertThat(BigDecimal.valueOf(unscaled, places))
                        .isEqualTo(ExactNumbers.shortest(value).setScale(places, mode));
            }
        }
        assertThat(Unscaled.ofReal(2.674, 2, RoundingMode.HALF_UP)).isEqualTo(267);
    }

    @Property(tries = 300, seed = "3")
    void aSteadyOffsetHoldsOnEitherClock(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> zones = List.of("Europe/Berlin", "Pacific/Apia", "America/St_Johns", "Australia/Lord_Howe");
        ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
        ZoneRules rules = zone.getRules();
        ZoneOffsets offsets = new ZoneOffsets(zone);
        ZoneOffsetTransition change = rules.previousTransition(Instant.ofEpochSecond(random.nextInt()));
        long middle = change == null ? 0 : change.toEpochSecond();
        int steady = 0;
        for (long second = middle - 400_000; second < middle + 400_000; second += 1 + random.nextInt(7200)) {
            long offset = offsets.around(second * Ticks.PER_SECOND);
            if (offset != ZoneOffsets.CHANGING) {
                ZoneOffset expected = ZoneOffset.ofTotalSeconds((int) (offset / Ticks.PER_SECOND));
                assertThat(rules.getOffset(Instant.ofEpochSecond(second))).isEqualTo(expected);
                assertThat(rules.getValidOffsets(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC)))
                        .containsExactly(expected);
                steady++;
            }
        }
        assertThat(steady).isPositive();
    }

    @Test
    void datePartsAgreeWithTheCalendar() throws BadValue {
        Random random = new Random(3);
        for (int round = 0; round < 3000; round++) {
            LocalDate date = round < 30
                    ? LocalDate.of(1, 1, 1 + round)
                    : LocalDate.of(100, 1, 1).plusDays(random.nextInt(3_500_000));
            long ticks = date.toEpochDay() * Ticks.PER_DAY;
            assertThat(DatePart.WEEK.of(ticks)).isEqualTo(date.get(WeekFields.SUNDAY_START.weekOfYear()));
            assertThat(DatePart.ISO_WEEK.of(ticks)).isEqualTo(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            assertThat(DatePart.QUARTER.of(ticks)).isEqualTo(date.get(IsoFields.QUARTER_OF_YEAR));
            assertThat(DatePart.MONTH.add(round, ticks))
                    .isEqualTo(date.plusMonths(round).toEpochDay() * Ticks.PER_DAY);
        }
    }

    private static Matches in(Matches matches, String text) {
        VectorBuilder one = new VectorBuilder(1);
        one.appendString(text);
        return matches.in(one.build().bytes(), 0, one.byteCount());
    }

    private static List<Integer> places(Matches matches, Pattern pattern, String text) {
        List<Integer> places = new ArrayList<>();
        in(matches, text);
        while (matches.next()) {
            for (int group = 0; group <= pattern.groupCount(); group++) {
                places.addAll(List.of(matches.start(group), matches.end(group)));
            }
        }
        return places;
    }
}
