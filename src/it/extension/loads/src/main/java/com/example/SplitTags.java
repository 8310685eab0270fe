package com.example;

import com.example.spelling.Spelling;
import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowError;
import dev.tributary.script.RowScript;
import dev.tributary.script.ScriptContext;
import java.util.regex.Pattern;

public class SplitTags implements RowScript {
    private Pattern separator;

    @Override
    public void start(ScriptContext context) {
        separator = Pattern.compile(context.argument("separator"), Pattern.LITERAL);
    }

    @Override
    public void process(Row row, Output out) {
        if (row.isNull("Tags")) {
            throw new RowError("it has no tags");
        }
        for (String tag : separator.split(row.getString("Tags"))) {
            out.add().set("Tag", Spelling.tidy(tag));
        }
    }
}
