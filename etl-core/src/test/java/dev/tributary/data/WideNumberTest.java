package dev.tributary.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WideNumberTest {
    private static final Type WIDEST = Type.decimal(38, 0);
    private static final List<RoundingMode> MODES = List.of(
            RoundingMode.DOWN, RoundingMode.FLOOR, RoundingMode.CEILING, RoundingMode.HALF_UP, RoundingMode.HALF_EVEN);

    @Property(tries = 5000, seed = "128")
    void computesAsBigDecimalDoes(@ForAll long seed) {
        Random random = new Random(seed);
        BigInteger first = any(random);
        BigInteger second = random.nextInt(8) == 0 ? first.negate() : any(random);
        int places = random.nextInt(40);
        RoundingMode mode = MODES.get(random.nextInt(MODES.size()));
        Type type =
                List.of(WIDEST, WIDEST, Type.decimal(1 + random.nextInt(38), 0)).get(random.nextInt(3));

        check(wide(first).add(wide(second)), first.add(second), type);
        check(wide(first).multiply(wide(second)), first.multiply(second), type);
        check(wide(first).negate(), first.negate(), type);
        check(wide(first).shift(places), first.multiply(BigInteger.TEN.pow(places)), type);
        long divisor = second.longValue() >> random.nextInt(2, 64);
        if (divisor != 0) {
            check(
                    wide(first).divide(divisor, mode),
                    new BigDecimal(first)
                            .divide(BigDecimal.valueOf(divisor), mode)
                            .toBigInteger(),
                    type);
        }
        BigDecimal fraction = new BigDecimal(first, places);
        check(wide(first).rescale(-places, mode), fraction.setScale(0, mode).toBigInteger(), type);
        assertThat(wide(first).rescale(-places, RoundingMode.UNNECESSARY).hasOverflowed())
                .isEqualTo(fraction.stripTrailingZeros().scale() > 0);
    }

    private static void check(WideNumber actual, BigInteger expected, Type type) {
        VectorBuilder out = new VectorBuilder(1);
        assertThat(actual.tryAppend(type, out))
                .isEqualTo(expected.abs().compareTo(BigInteger.TEN.pow(type.size())) < 0);
        if (out.size() > 0) {
            assertThat(Values.getDecimal(type, out.build(), 0).unscaledValue()).isEqualTo(expected);
            assertThat(actual.signum()).isEqualTo(expected.signum());
        }
    }

    private static WideNumber wide(BigInteger value) {
        return new WideNumber().set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    /** Often next to a power of two or ten, or to half of one. */
    private static BigInteger any(Random random) {
        BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1);
        BigInteger size = switch (random.nextInt(4)) {
            case 0 -> BigInteger.ONE.shiftLeft(random.nextInt(127)).add(near);
            case 1 -> BigInteger.TEN.pow(random.nextInt(39)).add(near);
            case 2 ->
                BigInteger.TEN
                        .pow(random.nextInt(36))
                        .multiply(BigInteger.valueOf(5L * random.nextInt(20)))
                        .add(near);
            default -> new BigInteger(1 + random.nextInt(127), random);
        };
        return random.nextBoolean() ? size : size.negate();
    }
}
