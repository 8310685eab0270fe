package dev.tributary.component.source;

import dev.tributary.data.Schema;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the row in which every declared name appears once. Letter case, space round a name, the order of columns
 * and extra columns do not matter. If there is none, the row that came closest explains why.
 */
public final class HeaderSearch {
    /** How far down the header is looked for. */
    public static final int MOST_ROWS = 100;

    private final List<String> wanted;
    private @Nullable Miss closest;

    private record Miss(Position position, List<String> cells, List<String> missing, List<String> repeated) {}

    /** One search serves one file: give {@link #match} each row from the top, and throw {@link #failure} if none does. */
    public HeaderSearch(List<String> wanted) {
        this.wanted = wanted;
    }

    /** The names of a source that declares no columns. An unnamed column is called by its number. */
    public static List<String> namesIn(List<String> header, Position position) {
        checkWidth(header, position);
        List<String> names = new ArrayList<>();
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String cell : header.subList(0, namedWidth(header))) {
            String name = Blanks.strip(cell).isEmpty() ? "column" + (names.size() + 1) : Blanks.strip(cell);
            if (!seen.add(name)) {
                throw RunFailure.data(
                        position,
                        "the header has " + Wording.quoted(name)
                                + " twice. Rename one, or declare the columns and set header=\"false\" skip=\""
                                + position.line() + "\".");
            }
            names.add(name);
        }
        return names;
    }

    /** The number of cells up to the last that has a name. */
    public static int namedWidth(List<String> header) {
        int width = header.size();
        while (width > 0 && Blanks.strip(header.get(width - 1)).isEmpty()) {
            width--;
        }
        return width;
    }

    /** The cell of each wanted name, or null if this row is not the header. */
    public int @Nullable [] match(List<String> cells, Position position) {
        Map<String, List<Integer>> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int cell = 0; cell < cells.size(); cell++) {
            places.computeIfAbsent(plain(cells.get(cell)), name -> new ArrayList<>())
                    .add(cell);
        }
        int[] found = new int[wanted.size()];
        Miss miss = new Miss(position, cells, new ArrayList<>(), new ArrayList<>());
        for (int column = 0; column < found.length; column++) {
            List<Integer> place = places.getOrDefault(plain(wanted.get(column)), List.of());
            if (place.size() == 1) {
                found[column] = place.get(0);
            } else {
                (place.isEmpty() ? miss.missing : miss.repeated).add(wanted.get(column));
            }
        }
        if (miss.missing.isEmpty()) {
            checkWidth(cells, position);
        }
        if (miss.missing.isEmpty() && miss.repeated.isEmpty()) {
            return found;
        }
        if (namedWidth(cells) > 0 && (closest == null || isCloser(miss, closest))) {
            closest = miss;
        }
        return null;
    }

    /** Whether some row has had any of the names. */
    public boolean hasComeClose() {
        return closest != null && closest.missing.size() < wanted.size();
    }

    /** Why no row was the header. */
    public RunFailure failure(Position file) {
        Miss miss = closest;
        if (miss == null) {
            return RunFailure.data(file, "there is nothing here, not even a header. Check what wrote it.");
        }
        if (miss.missing.isEmpty()) {
            return RunFailure.data(
                    miss.position,
                    "the header has " + quotedList(miss.repeated)
                            + " more than once, so either could be meant. Rename one, or set header=\"false\" skip=\""
                            + miss.position.line() + "\" to bind the columns by position.");
        }
        if (miss.missing.size() == wanted.size() && nearest(miss).isEmpty()) {
            return RunFailure.data(
                    miss.position,
                    "no header with " + quotedList(wanted) + " was found; this row has " + quotedList(miss.cells)
                            + ". Correct the names, say how the file is laid out, or set header=\"false\" if it has no header.");
        }
        return RunFailure.data(
                miss.position,
                "the header has no column " + quotedList(miss.missing) + "; it has " + quotedList(miss.cells) + ". "
                        + nearest(miss)
                                .map(name -> "If it is " + Wording.quoted(name) + ", set from to that.")
                                .orElse("Correct the file, or the declared columns."));
    }

    private static void checkWidth(List<String> header, Position position) {
        if (header.size() > Schema.MOST_COLUMNS) {
            throw RunFailure.data(
                    position,
                    "the header has more than the limit of " + Wording.count(Schema.MOST_COLUMNS, "column")
                            + ". Check what ends the rows of this file.");
        }
    }

    private static boolean isCloser(Miss miss, Miss closest) {
        return miss.missing.size() < closest.missing.size()
                || (miss.missing.size() == closest.missing.size()
                        && miss.position.equals(closest.position)
                        && miss.cells.size() > closest.cells.size());
    }

    private static Optional<String> nearest(Miss miss) {
        return Wording.nearest(miss.missing.get(0), miss.cells);
    }

    private static String quotedList(List<String> names) {
        return Wording.list(names.stream().map(Wording::quoted).toList());
    }

    /** A header may be wrapped or have invisible marks copied into it, and a Mac may write an accent apart from its letter. */
    private static String plain(String name) {
        String bare = Blanks.strip(name);
        boolean isPlain = bare.chars().allMatch(letter -> letter > ' ' && letter < 0x7F);
        return isPlain
                ? bare
                : Normalizer.normalize(bare, Normalizer.Form.NFC)
                        .replaceAll("\\p{Cf}", "")
                        .replaceAll("[\\s\\h]+", " ")
                        .strip();
    }
}
