package dev.tributary.component.fixed;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import org.jspecify.annotations.Nullable;

/** The character that fills the rest of a field. */
public record Pad(byte character) {
    public static Pad parse(String text) {
        if (text.length() != 1 || text.charAt(0) < ' ' || text.charAt(0) > '~') {
            throw new Mistake("padding is one ASCII character. Write it like pad=\"0\".");
        }
        return new Pad((byte) text.charAt(0));
    }

    /** Numbers, and whatever is padded with zeros, stand at the right unless the column says otherwise. */
    Align sideFor(Type type, @Nullable Align declared) {
        Align side = declared != null ? declared : type.isNumber() || character == '0' ? Align.RIGHT : Align.LEFT;
        boolean isLeadingZero = character == '0' && side == Align.RIGHT;
        if (type.isNumber() && !isLeadingZero && "0123456789+-.,".indexOf(character) >= 0) {
            throw new Mistake("pad=\"" + (char) character
                    + "\" would change the number beside it. Pad with spaces, or with zeros and align=\"right\".");
        }
        if (type.kind() == Type.Kind.BINARY && Character.isLetterOrDigit(character)) {
            throw new Mistake("pad=\"" + (char) character
                    + "\" could not be told from the digits of a binary value. Pad with spaces.");
        }
        return side;
    }
}
