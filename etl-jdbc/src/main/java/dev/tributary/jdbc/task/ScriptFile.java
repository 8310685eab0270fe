package dev.tributary.jdbc.task;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file of SQL, which SQL Server's tools often save as UTF-16. */
final class ScriptFile {
    private static final long LARGEST = 64L << 20;

    private ScriptFile() {}

    static String read(FilePath path, Charset encoding, Binder binder) {
        if (!path.isKnown()) {
            throw RunFailure.other("the path " + path + " is not known yet.");
        }
        StoredFile file = binder.locateToInspect(path);
        Charset charset = encoding;
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(file.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            if (file.status().size() > LARGEST) {
                throw new Mistake(path
                        + " is larger than 64 MB, the most for a script. Split it, or load its rows with a data flow.");
            }
            charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
            String text = charset.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            // As in the package itself, so that text in quotes does not depend on how the file was checked out.
            return text.replace("\r\n", "\n").replace('\r', '\n');
        } catch (CharacterCodingException invalid) {
            throw new Mistake(path + " is not " + charset
                    + " text. Set encoding, such as encoding=\"windows-1252\" or \"UTF-16LE\".");
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
    }
}
