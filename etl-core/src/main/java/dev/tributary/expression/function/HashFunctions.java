package dev.tributary.expression.function;

import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.function.ScalarFunction.Nulls;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** Digests, as lower-case hex digits. */
final class HashFunctions {
    private HashFunctions() {}

    static Expression bind(BuiltIn function, CallSite site, List<Expression> arguments) {
        boolean ofRow = function == BuiltIn.HASH;
        String algorithm = ofRow ? "SHA-256" : function.name().replace("SHA", "SHA-");
        Expression first = arguments.get(0);
        List<Expression> inputs = ofRow
                ? GeneralFunctions.asText(site, arguments)
                : List.of(first.type().equals(Type.BINARY) ? first : site.text(first));
        Type type = Type.string(2 * digest(algorithm).getDigestLength());
        return site.compute(type, ofRow ? Nulls.NEVER : Nulls.PROPAGATE, () -> kernel(algorithm, ofRow), inputs);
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
            byte[] hash = digest.digest();
            for (int at = 0; at < hash.length; at += Integer.BYTES) {
                Words.put(digits, 2 * at, hexDigits(Words.getInt(hash, at)));
            }
            row.out().appendBytes(digits);
        };
    }

    /** Spreads four bytes over eight, and moves each half that is above 9 from the digits on to the letters. */
    private static long hexDigits(int four) {
        long pairs = (four & 0xFFFFL) | (four & 0xFFFF_0000L) << 16;
        long bytes = (pairs | pairs << 8) & 0x00FF_00FF_00FF_00FFL;
        long halves = (bytes >>> 4 | bytes << 8) & Words.ONES * 0x0F;
        long letters = (halves + Words.ONES * 6) >>> 4 & Words.ONES;
        return halves + Words.ONES * '0' + letters * ('a' - '0' - 10);
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException absent) {
            throw new Mistake("this Java has no " + algorithm + ". Use another hash.");
        }
    }
}
