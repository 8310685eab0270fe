package dev.tributary.dialect;

import dev.tributary.data.Type;

/**
 * How one database differs from standard SQL and JDBC 4.2. Where it says nothing, the standard holds, and new columns
 * have the types that the driver lists.
 */
public interface Dialect {
    /** What follows {@code jdbc:} in its URLs, such as {@code hsqldb}. No other dialect may have it. */
    String name();

    /** States the differences. Any thread may call it, any number of times, and it must not keep {@code rules}. */
    void describe(Rules rules);

    /** What a dialect can state, in any order. Dialects call this interface, and do not implement it. */
    interface Rules {
        void features(Feature... features);

        /** Gives the driver a property, unless the URL sets it. */
        void option(String name, String value);

        /** Adds a statement that sets up each new connection. */
        void onConnect(String sql);

        /** What stands round a name, in place of double quotes. A {@code closer} within the name is doubled. */
        void quoteWith(char opener, char closer);

        /** Reads as {@code type} the columns whose type the driver gives one of these names, in any letter case. */
        void readAs(Type type, String... typeNames);

        /** The type of a new column of that kind. Text of a limited length is still a VARCHAR(n). */
        void createAs(Type.Kind kind, String sqlType);

        /** Binds values of these kinds as ISO text, for a driver that would change them as objects. */
        void sendAsText(Type.Kind... kinds);

        /** The JDBC isolation level at which a transaction reads one moment, and holds up no writer. */
        void snapshotLevel(int level);

        /** Classifies errors by the vendor's code. The first rule that matches wins over the standard SQLSTATEs. */
        void errorCodes(ErrorKind kind, int... codes);

        /** Classifies errors by how their SQLSTATE begins, as {@link #errorCodes} does. */
        void sqlStates(ErrorKind kind, String... prefixes);
    }

    /** What an error is about. */
    enum ErrorKind {
        /** One row's values, while other rows would be taken. Only these can be redirected. */
        REFUSAL,
        LOCK_TIMEOUT,
        LOST_CONNECTION,
        /** Another process has the database's file for now, so connecting is tried again. */
        FILE_IN_USE,
        /** Not a row, although it has the SQLSTATE of a refusal. */
        OTHER
    }
}
