package dev.tributary.component.text.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextFile;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** Goes on from the rows that a file already has, once it is sure that the new ones fit under them. */
record Appending(Charset encoding, TextEncoder encoder, RowWriter rows) {
    /** Keeps the old rows, and ends the last if that was left open. False if there is no text to keep. */
    boolean keepRows(StagedFile file) {
        StoredFile old = file.previous();
        if (!old.status().exists() || !hasText(old)) {
            return false;
        }
        try {
            boolean isEnded = endsWithRowEnd(old);
            file.keepPrevious();
            file.write(encoder.encode(isEnded ? "" : rows.rowEnd()));
            return true;
        } catch (IOException failure) {
            throw old.cannotRead(failure);
        }
    }

    private boolean hasText(StoredFile old) {
        try (TextFile existing = new TextFile(old, encoding)) {
            Block head = existing.head(RowEnds.ANY_LINE_END);
            if (head.length() == 0) {
                return false;
            }
            if (!encoder.continues(existing.charset())) {
                throw inOtherEncoding(old, existing.charset());
            }
            if (!existing.charset().equals(UTF_8) && isUtf8BeyondAscii(old)) {
                throw inOtherEncoding(old, UTF_8);
            }
            existing.resume(head, 0, RowEnds.ANY_LINE_END);
            rows.checkHeader(existing);
            return true;
        }
    }

    private RunFailure inOtherEncoding(StoredFile old, Charset found) {
        return RunFailure.data(
                Position.of(old.shown()),
                "this file is in " + found.name() + ", so " + encoding.name()
                        + " cannot be appended to it. Set encoding=\"" + found.name() + "\".");
    }

    /** Any bytes are valid in most other encodings, but text in those is almost never valid UTF-8. */
    private static boolean isUtf8BeyondAscii(StoredFile old) {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(old.open(), UTF_8.newDecoder()))) {
            return text.lines()
                            .filter(line -> line.chars().anyMatch(letter -> letter >= 0x80))
                            .count()
                    > 0;
        } catch (IOException | UncheckedIOException notUtf8) {
            return false;
        }
    }

    private boolean endsWithRowEnd(StoredFile old) throws IOException {
        long size = old.status().size();
        for (String ending : rows.rowEnd().isBlank() ? List.of(rows.rowEnd(), "\n", "\r") : List.of(rows.rowEnd())) {
            byte[] wanted = encoder.encode(ending);
            try (InputStream tail = old.open(Math.max(0, size - wanted.length))) {
                if (Arrays.equals(wanted, tail.readAllBytes())) {
                    return true;
                }
            }
        }
        return false;
    }
}
