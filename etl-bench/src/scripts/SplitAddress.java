import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;

/** Reads two values of each row and sets three, so that the time is that of calling a script. */
public class SplitAddress implements RowScript {
    @Override
    public void process(Row row, Output out) {
        String address = row.getString("email");
        int at = address.indexOf('@');
        out.add()
                .set("mailbox", address.substring(0, at))
                .set("host", address.substring(at + 1))
                .set("shard", row.getLong("event_id") % 16);
    }
}
