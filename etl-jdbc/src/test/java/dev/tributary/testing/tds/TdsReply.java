package dev.tributary.testing.tds;

/** The tokens that answer one request (MS-TDS 2.2.7). */
final class TdsReply {
    static final int DONE = 0xFD;
    static final int DONE_PROC = 0xFE;
    static final int DONE_IN_PROC = 0xFF;

    static final int ERROR = 0x02;
    static final int COUNT = 0x10;
    static final int ATTENTION = 0x20;
    static final int RPC_IN_BATCH = 0x80;

    static final int COLUMNS = 0x81;
    static final int ROW = 0xD1;

    private static final int MORE = 0x01;
    private static final int DONE_LENGTH = 13;

    private final TdsOutput out = new TdsOutput();
    private int endOfDone = -1;

    void login(String database) {
        database(database);
        change(7, new TdsOutput().counted(1, Encoder.COLLATION).number(1, 0));
        byte[] tds74 = {0x74, 0, 0, 4};
        byte[] version = {16, 0, 0x10, 0};
        token(
                0xAD,
                new TdsOutput()
                        .number(1, 1)
                        .bytes(tds74)
                        .text(1, "Microsoft SQL Server")
                        .bytes(version));
        change(4, new TdsOutput().text(1, "" + Packets.SIZE).text(1, "4096"));
    }

    void database(String name) {
        change(1, new TdsOutput().text(1, name).text(1, ""));
    }

    void begun(long transaction) {
        change(8, new TdsOutput().number(1, 8).number(8, transaction).number(1, 0));
    }

    void ended(long transaction, boolean committed) {
        change(committed ? 9 : 10, new TdsOutput().number(1, 0).number(1, 8).number(8, transaction));
    }

    void error(SqlError error) {
        token(
                0xAA,
                new TdsOutput()
                        .number(4, error.number())
                        .number(1, 1)
                        .number(1, error.severity())
                        .text(2, error.getMessage())
                        .text(1, "standin")
                        .text(1, "")
                        .number(4, 1));
    }

    void rows(Rows rows) {
        out.number(1, COLUMNS).number(2, rows.columns().size());
        for (TdsColumn column : rows.columns()) {
            int writable = 0x08;
            out.number(4, 0).number(2, (column.nullable() ? 1 : 0) | (column.identity() ? 0x10 : writable));
            Encoder.type(column.type(), out);
            out.text(1, column.name());
        }
        for (Object[] row : rows.values()) {
            out.number(1, ROW);
            for (int at = 0; at < row.length; at++) {
                Encoder.value(rows.columns().get(at).type(), row[at], out);
            }
        }
    }

    void returned() {
        out.number(1, 0x79).number(4, 0);
    }

    void handle(int handle) {
        out.number(1, 0xAC).number(2, 0).text(1, "").number(1, 1).number(4, 0).number(2, 0);
        Encoder.type(SqlType.INT, out);
        Encoder.value(SqlType.INT, handle, out);
    }

    void done(int token, int status, String verb, long count) {
        int command = switch (verb) {
            case "SELECT" -> 0xC1;
            case "INSERT" -> 0xC3;
            case "DELETE" -> 0xC4;
            case "UPDATE" -> 0xC5;
            case "CREATE" -> 0xC6;
            case "DROP" -> 0xC7;
            case "EXEC" -> 0xE0;
            case "BULK" -> 0xF0;
            default -> 0;
        };
        out.number(1, token).number(2, status | MORE).number(2, command).number(8, count);
        endOfDone = token == DONE_IN_PROC ? -1 : out.size();
    }

    /** The last token says that no more follow. */
    byte[] finish() {
        if (endOfDone != out.size()) {
            done(DONE, 0, "", 0);
        }
        byte[] bytes = out.toBytes();
        bytes[bytes.length - DONE_LENGTH + 1] &= (byte) ~(MORE | RPC_IN_BATCH);
        return bytes;
    }

    private void change(int type, TdsOutput values) {
        token(0xE3, new TdsOutput().number(1, type).bytes(values.toBytes()));
    }

    private void token(int token, TdsOutput body) {
        out.number(1, token).counted(2, body.toBytes());
    }
}
