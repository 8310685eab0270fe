package dev.tributary.prelink.sample;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Lambdas and records of every form. {@link #get} says what each of them did. */
public final class Sample implements Supplier<List<Object>> {
    private final List<Object> seen = new ArrayList<>();

    private record Every(
            boolean flag,
            char letter,
            byte tiny,
            short small,
            int whole,
            long wide,
            float single,
            double twice,
            String text) {}

    private record Empty() {}

    interface Greeter {
        default Supplier<String> greeting() {
            return () -> "hello " + name();
        }

        private String name() {
            return "you";
        }
    }

    private final class Inner implements Greeter {
        Supplier<Integer> outerSize() {
            return Sample.this::size;
        }

        Supplier<String> inherited() {
            return super::toString;
        }
    }

    @Override
    public List<Object> get() {
        captures(3L, 0.5, "text");
        references();
        conversions();
        failures();
        records();
        return seen;
    }

    private int size() {
        return seen.size();
    }

    private void captures(long wide, double twice, String text) {
        IntFunction<Supplier<String>> nested = whole -> () -> text + wide + twice + whole + size();
        seen.add(nested.apply(7).get());
        Supplier<Supplier<String>> constant = () -> () -> "constant";
        Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());
        made.addAll(List.of(constant.get(), constant.get()));
        seen.add(made.size());
        seen.add(((Supplier<String> & Serializable) () -> text).get());
    }

    private void references() {
        seen.add(new Inner().greeting().get());
        seen.add(new Inner().outerSize().get());
        seen.add(new Inner().inherited().get().contains("Inner@"));
        seen.add(Stream.generate(Empty::new).limit(2).distinct().count());
        seen.add(Stream.of("a", "bc")
                .map(StringBuilder::new)
                .map(CharSequence::length)
                .map(List::of)
                .toList());
        seen.add(List.of(Stream.of("a").toArray(String[]::new)));
    }

    private void conversions() {
        ToLongFunction<Character> unboxedAndWidened = Long::valueOf;
        seen.add(unboxedAndWidened.applyAsLong('a'));
        IntToDoubleFunction widened = Long::reverse;
        seen.add(widened.applyAsDouble(6));
        DoubleSupplier fromGeneric = Optional.of(4)::orElseThrow;
        seen.add(fromGeneric.getAsDouble());
        ToIntFunction<String> fromBox = Integer::decode;
        seen.add(fromBox.applyAsInt("0x10"));
        LongConsumer boxed = seen::add;
        boxed.accept(5);
        AtomicLong total = new AtomicLong();
        LongConsumer wideResultDropped = total::addAndGet;
        wideResultDropped.accept(9);
        seen.add(total.get());
    }

    @SuppressWarnings("unchecked")
    private void failures() {
        Function<String, String> ofText = Objects::toString;
        ToIntFunction<Integer> unboxed = Math::abs;
        for (Runnable wrong : List.<Runnable>of(
                () -> seen.add(((Function<Object, ?>) (Function<?, ?>) ofText).apply(1)),
                () -> seen.add(unboxed.applyAsInt(null)))) {
            try {
                wrong.run();
            } catch (RuntimeException failure) {
                seen.add(failure.getClass());
            }
        }
    }

    private void records() {
        List<Object> records = new ArrayList<>(Arrays.asList(new Empty(), new Empty(), "other", null));
        for (int odd = 0; odd <= 10; odd++) {
            records.add(new Every(
                    odd == 0,
                    odd == 1 ? 'a' : 'b',
                    (byte) (odd == 2 ? -1 : 1),
                    (short) (odd == 3 ? -2 : 2),
                    odd == 4 ? -3 : 3,
                    odd == 5 ? 1L << 40 : 0,
                    odd == 6 ? 1 : Float.NaN,
                    odd == 7 ? -0.0 : 0.0,
                    odd == 8 ? null : "x".repeat(2)));
        }
        for (Object one : records) {
            seen.add(Objects.hashCode(one));
            records.forEach(other -> seen.add(one != null && one.equals(other)));
        }
    }
}
