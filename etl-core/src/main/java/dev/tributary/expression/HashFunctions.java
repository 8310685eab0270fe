package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Digests, as lower-case hex digits. */
final class HashFunctions {
    private HashFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        boolean ofRow = function == BuiltIn.HASH;
        String algorithm = ofRow ? "SHA-256" : function.name().replace("SHA", "SHA-");
        Term first = arguments.get(0);
        List<Term> inputs = ofRow
                ? GeneralFunctions.asText(site, arguments)
                : List.of(first.type.equals(Type.BINARY) ? first : site.text(first));
        Type type = Type.string(2 * digest(algorithm).getDigestLength());
        return site.fold(new Scalar(
                site.at(),
                type,
                ofRow ? Scalar.Nulls.NEVER : Scalar.Nulls.PROPAGATE,
                () -> kernel(algorithm, ofRow),
                inputs));
    }

    /** Each value of a row follows its length, which is -1 for NULL, so that no two rows give the same bytes. */
    private static Kernel kernel(String algorithm, boolean withLengths) {
        MessageDigest digest = digest(algorithm);
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        byte[] digits = new byte[2 * digest.getDigestLength()];
        return row -> {
            for (int argument = 0; argument < row.count(); argument++) {
                if (withLengths) {
                    digest.update(length.putInt(0, row.isNull(argument) ? -1 : row.length(argument))
                            .array());
                }
                digest.update(row.bytes(argument), row.start(argument), row.length(argument));
            }
            int at = 0;
            for (byte part : digest.digest()) {
                digits[at++] = (byte) HexFormat.of().toHighHexDigit(part);
                digits[at++] = (byte) HexFormat.of().toLowHexDigit(part);
            }
            row.out.appendBytes(digits);
        };
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException absent) {
            throw new Mistake("this Java has no " + algorithm + ". Use another hash.");
        }
    }
}
