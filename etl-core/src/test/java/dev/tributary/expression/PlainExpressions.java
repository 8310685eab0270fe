package dev.tributary.expression;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Makes random expressions, each with a plain evaluator for one row. Every number is a BigDecimal there. */
final class PlainExpressions {
    static final Schema COLUMNS = new Schema(List.of(
            new Column("i", Type.INT32, true),
            new Column("j", Type.INT32),
            new Column("l", Type.INT64),
            new Column("d", Type.decimal(8, 2)),
            new Column("e", Type.decimal(18, 4)),
            new Column("w", Type.decimal(38, 3)),
            new Column("s", Type.STRING),
            new Column("t", Type.STRING)));

    /** The wider of two is the later. */
    enum Sort {
        INT32,
        INT64,
        DECIMAL,
        OTHER
    }

    /** Evaluating throws a {@link Failure} for a row error. */
    record Plain(String text, Sort sort, int scale, Function<Object[], Object> value) {}

    static final class Failure extends RuntimeException {
        Failure(ErrorCode code) {
            super(code.toString(), null, false, false);
        }
    }

    private static final List<String> PIECES =
            List.of("a", "b", "B", " ", "é", "ß", "😀", "ı", "ab", "abcdefgh", "\uFF5E");
    private final Random random;

    PlainExpressions(Random random) {
        this.random = random;
    }

    Object valueFor(Column column) {
        Type type = column.type();
        if (!column.required() && random.nextInt(8) == 0) {
            return null;
        }
        if (type.isText()) {
            return random.ints(random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());
        }
        BigInteger limit = type.kind() == Type.Kind.DECIMAL
                ? BigInteger.TEN.pow(type.size())
                : BigInteger.TWO.pow(type.isNarrow() ? 31 : 63);
        BigInteger size = switch (random.nextInt(8)) {
            case 0 -> limit.subtract(BigInteger.ONE);
            case 1, 2 -> new BigInteger(random.nextInt(limit.bitLength()), random);
            case 3 -> BigInteger.valueOf(50L * random.nextInt(100));
            default -> BigInteger.valueOf(random.nextInt(5));
        };
        boolean least = type.scale() == 0 && random.nextInt(30) == 0;
        return new BigDecimal(least ? limit.negate() : random.nextInt(3) == 0 ? size.negate() : size, type.scale());
    }

    Plain any(int depth) {
        return switch (random.nextInt(3)) {
            case 0 -> number(depth);
            case 1 -> text(depth);
            default -> condition(depth);
        };
    }

    private Plain number(int depth) {
        if (depth == 0) {
            return column(random.nextInt(6));
        }
        Plain a = number(random.nextInt(depth));
        Plain b = random.nextInt(5) == 0
                ? new Plain("2.5", Sort.DECIMAL, 1, row -> new BigDecimal("2.5"))
                : number(depth - 1);
        Sort sort = a.sort.compareTo(b.sort) > 0 ? a.sort : b.sort;
        int scale = Math.max(a.scale, b.scale);
        int places = sort == Sort.DECIMAL ? Math.max(12, scale) : 0;
        return switch (random.nextInt(a.scale + b.scale > 38 ? 11 : 12)) {
            case 0 -> arithmetic("(%s + %s)", sort, scale, a, b, BigDecimal::add);
            case 1 -> arithmetic("(%s - %s)", sort, scale, a, b, BigDecimal::subtract);
            case 2 ->
                arithmetic(
                        "(%s / %s)",
                        sort,
                        places,
                        a,
                        b,
                        (x, y) ->
                                x.divide(nonZero(y), places, places == 0 ? RoundingMode.DOWN : RoundingMode.HALF_EVEN));
            case 3 -> arithmetic("(%s %% %s)", sort, scale, a, b, (x, y) -> x.remainder(nonZero(y)));
            case 4 -> numeric("-%s", a.sort, a.scale, a, BigDecimal::negate);
            case 5 -> numeric("ROUND(%s, 1)", a.sort, a.scale, a, x -> x.setScale(1, RoundingMode.HALF_UP));
            case 6 -> numeric("FLOOR(%s)", a.sort, a.scale, a, x -> x.setScale(0, RoundingMode.FLOOR));
            case 7 -> numeric("(DT_I8)%s", Sort.INT64, 0, a, x -> x.setScale(0, RoundingMode.HALF_EVEN));
            case 8 ->
                strict(
                        "LEN(%s)",
                        Sort.INT32,
                        0,
                        v -> BigDecimal.valueOf(((String) v[0]).codePoints().count()),
                        text(depth - 1));
            case 9 -> choice(condition(depth - 1), widened(a, sort, scale), widened(b, sort, scale));
            case 10 -> coalesce(widened(a, sort, scale), widened(b, sort, scale));
            default -> arithmetic("(%s * %s)", sort, a.scale + b.scale, a, b, BigDecimal::multiply);
        };
    }

    private Plain text(int depth) {
        if (depth == 0) {
            return column(6 + random.nextInt(2));
        }
        Plain a = text(depth - 1);
        Plain b = text(random.nextInt(depth));
        return switch (random.nextInt(9)) {
            case 0 -> other("(%s + %s)", v -> v[0] + (String) v[1], a, b);
            case 1 -> other("UPPER(%s)", v -> of(((String) v[0]).codePoints().map(Character::toUpperCase)), a);
            case 2 -> other("TRIM(%s)", v -> ((String) v[0]).replaceAll("^ +| +$", ""), a);
            case 3 ->
                other(
                        "REVERSE(%s)",
                        v -> new StringBuilder((String) v[0]).reverse().toString(), a);
            case 4 ->
                other(
                        "REPLACE(%s, %s, 'é')",
                        v -> v[1].equals("") ? v[0] : ((String) v[0]).replace((String) v[1], "é"), a, b);
            case 5 ->
                other(
                        "SUBSTRING(%s, %s, %s)",
                        v -> of(((String) v[0])
                                .codePoints()
                                .skip(atLeast(1, v[1]) - 1)
                                .limit(atLeast(0, v[2]))),
                        a,
                        column(0),
                        column(2));
            case 6 -> other("cast(%s as string)", v -> ((BigDecimal) v[0]).toPlainString(), number(depth - 1));
            case 7 -> coalesce(a, b);
            default -> choice(condition(depth - 1), a, b);
        };
    }

    private Plain condition(int depth) {
        int below = Math.max(0, depth - 1);
        boolean ofText = random.nextBoolean();
        Plain a = ofText ? text(below) : number(below);
        Plain b = ofText ? text(below) : number(below);
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0 -> other("(%s < %s)", v -> compare(v[0], v[1]) < 0, a, b);
            case 1 -> other("(%s >= %s)", v -> compare(v[0], v[1]) >= 0, a, b);
            case 2 -> other("(%s != %s)", v -> compare(v[0], v[1]) != 0, a, b);
            case 3 -> new Plain("(" + a.text + " is null)", Sort.OTHER, 0, row -> a.value.apply(row) == null);
            case 4 ->
                new Plain("(" + a.text + " is distinct from " + b.text + ")", Sort.OTHER, 0, row -> {
                    Object x = a.value.apply(row);
                    Object y = b.value.apply(row);
                    return (x == null || y == null) ? (x == null) != (y == null) : compare(x, y) != 0;
                });
            case 5 ->
                new Plain(
                        "(j in (3, l, 0, -1))",
                        Sort.OTHER,
                        0,
                        logic(
                                        true,
                                        other(
                                                "%s",
                                                v -> List.of(3, 0, -1).contains(((BigDecimal) v[0]).intValue()),
                                                column(1)),
                                        other("%s%s", v -> v[0].equals(v[1]), column(1), column(2)))
                                .value);
            case 6 -> other("(not %s)", v -> !(Boolean) v[0], condition(below));
            default -> logic(random.nextBoolean(), condition(below), condition(below));
        };
    }

    private static Plain column(int index) {
        Type type = COLUMNS.type(index);
        return new Plain(
                COLUMNS.column(index).name(),
                type.isText() ? Sort.OTHER : Sort.valueOf(type.kind().name()),
                type.scale(),
                row -> row[index]);
    }

    private static Plain logic(Boolean deciding, Plain a, Plain b) {
        return new Plain("(" + a.text + (deciding ? " or " : " && ") + b.text + ")", Sort.OTHER, 0, row -> {
            Object x = a.value.apply(row);
            Object y = deciding.equals(x) ? x : b.value.apply(row);
            return x == null && !deciding.equals(y) ? null : y;
        });
    }

    private static Plain choice(Plain condition, Plain a, Plain b) {
        return new Plain("(" + condition.text + " ? " + a.text + " : " + b.text + ")", a.sort, a.scale, row -> {
            Object truth = condition.value.apply(row);
            return truth == null ? null : ((Boolean) truth ? a : b).value.apply(row);
        });
    }

    private static Plain coalesce(Plain a, Plain b) {
        return new Plain(
                "COALESCE(" + a.text + ", " + b.text + ")",
                a.sort,
                a.scale,
                row -> Optional.ofNullable(a.value.apply(row)).orElseGet(() -> b.value.apply(row)));
    }

    private static Plain widened(Plain a, Sort sort, int scale) {
        return numeric("%s", sort, scale, a, x -> x);
    }

    private static Plain numeric(String form, Sort sort, int scale, Plain a, UnaryOperator<BigDecimal> operation) {
        return strict(form, sort, scale, v -> fit(operation.apply((BigDecimal) v[0]), sort, scale), a);
    }

    private static Plain arithmetic(
            String form, Sort sort, int scale, Plain a, Plain b, BinaryOperator<BigDecimal> operation) {
        return strict(
                form, sort, scale, v -> fit(operation.apply((BigDecimal) v[0], (BigDecimal) v[1]), sort, scale), a, b);
    }

    private static Plain other(String form, Function<Object[], Object> operation, Plain... operands) {
        return strict(form, Sort.OTHER, 0, operation, operands);
    }

    private static Plain strict(
            String form, Sort sort, int scale, Function<Object[], Object> operation, Plain... operands) {
        return new Plain(
                String.format(form, Arrays.stream(operands).map(Plain::text).toArray()), sort, scale, row -> {
                    Object[] values = Arrays.stream(operands)
                            .map(operand -> operand.value.apply(row))
                            .toArray();
                    return Arrays.asList(values).contains(null) ? null : operation.apply(values);
                });
    }

    private static BigDecimal fit(BigDecimal value, Sort sort, int scale) {
        BigDecimal scaled = value.setScale(scale, RoundingMode.UNNECESSARY);
        if (sort == Sort.DECIMAL
                ? scaled.precision() > 38
                : scaled.unscaledValue().bitLength() > (sort == Sort.INT32 ? 31 : 63)) {
            throw new Failure(ErrorCode.OVERFLOW);
        }
        return scaled;
    }

    private static BigDecimal nonZero(BigDecimal divisor) {
        atLeast(1, BigDecimal.valueOf(Math.abs(divisor.signum())));
        return divisor;
    }

    private static long atLeast(int least, Object number) {
        long value = ((BigDecimal) number).longValue();
        if (value < least) {
            throw new Failure(ErrorCode.INVALID_ARGUMENT);
        }
        return Math.min(value, Integer.MAX_VALUE);
    }

    private static int compare(Object x, Object y) {
        return x instanceof String text
                ? Arrays.compare(
                        text.codePoints().toArray(), ((String) y).codePoints().toArray())
                : ((BigDecimal) x).compareTo((BigDecimal) y);
    }

    private static String of(IntStream points) {
        return points.mapToObj(Character::toString).collect(joining());
    }
}
