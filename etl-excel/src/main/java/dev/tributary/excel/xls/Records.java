package dev.tributary.excel.xls;

import dev.tributary.excel.cells.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.CodepageRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.util.CodePageUtil;

/** The records of an .xls file, of Excel 97 and later or of Excel 5 and 95. They nest between BOF and EOF. */
final class Records {
    private static final int HEADER = 4;
    private static final int EXCEL_97 = 0x0600;

    private final InputStream stream;
    private final String shown;
    private RecordInputStream in;
    private Charset codePage = Charset.forName("windows-1252");
    private boolean isOld;
    private int depth;
    private int sections;
    private int offset;

    Records(InputStream stream, String shown) {
        this.stream = stream;
        this.shown = shown;
        in = new RecordInputStream(stream);
    }

    /** Moves to the next record of the workbook or of a sheet, and not of a chart within it. Returns its id. */
    int next() throws IOException {
        while (true) {
            in.readRemainder();
            if (!in.hasNextRecord()) {
                throw Unreadable.truncated(shown);
            }
            in.nextRecord();
            offset += HEADER + in.remaining();
            short id = in.getSid();
            if (id == BOFRecord.sid) {
                sections += depth++ == 0 ? 1 : 0;
                isOld = (sections == 1 && depth == 1) ? in.readUShort() < EXCEL_97 : isOld;
            } else if (id == EOFRecord.sid) {
                if (--depth == 0) {
                    return id;
                }
            } else if (id == FilePassRecord.sid) {
                unlock();
            } else if (id == CodepageRecord.sid && isOld) {
                codePage = Charset.forName(CodePageUtil.codepageToEncoding(in.readUShort(), true));
            } else if (depth == 1) {
                return id;
            }
        }
    }

    /** A workbook that is only protected against changes is encrypted with Excel's published default, and opens unasked. */
    private void unlock() {
        EncryptionInfo encryption = isOld ? null : new FilePassRecord(in).getEncryptionInfo();
        try {
            if (encryption == null || !encryption.getDecryptor().verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
                throw Unreadable.encrypted(shown);
            }
        } catch (GeneralSecurityException failure) {
            throw Unreadable.damaged(shown, failure);
        }
        in = new RecordInputStream(stream, encryption, offset);
    }

    RecordInputStream fields() {
        return in;
    }

    /** How many sections have ended. The first describes the workbook, and then each sheet has one. */
    int endedSections() {
        return depth == 0 ? sections : sections - 1;
    }

    boolean isOld() {
        return isOld;
    }

    /** Text whose length has just been read. */
    String text(int length) {
        if (length == 0) {
            return "";
        }
        if (isOld) {
            byte[] bytes = new byte[length];
            in.readFully(bytes);
            return new String(bytes, codePage);
        }
        return (in.readByte() & 1) == 0 ? in.readCompressedUnicode(length) : in.readUnicodeLEString(length);
    }
}
