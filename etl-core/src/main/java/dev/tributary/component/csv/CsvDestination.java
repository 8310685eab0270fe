package dev.tributary.component.csv;

import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextFileWriter;
import dev.tributary.component.text.WriteOptions;
import dev.tributary.data.Batch;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.nio.file.Path;

/** Writes a delimited text file. */
@Element("csv-destination")
public record CsvDestination(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Group WriteOptions file,
        @Doc(Columns.DOC) @Default(Columns.ALL) Columns columns,

        @Doc("What stands between fields; `\\t` is a tab.") @Default(",")
        Separator delimiter,

        @Doc("What ends a row.") @Default("\\n") Separator rowDelimiter,

        @Doc("The character round a field that needs it. With `none`, such a field stops the run.") @Default("\"")
        Quote quote,

        @Doc("Whether the first row names the columns.") @Default("true")
        boolean header,

        @Doc("Whether to put `'` before text that a spreadsheet would run as a formula.") @Default("false")
        boolean escapeFormulas)
        implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Path path = binder.claim(file.path());
        quote.checkAgainst(delimiter, rowDelimiter);
        Projection chosen = columns.resolve(rows.schema());
        return Node.builder().reading(rows).runBy(context -> {
            TextFileWriter writer =
                    new TextFileWriter(context, path, file, chosen.schema(), new CsvRowWriter(this, chosen.schema()));
            return new Operator() {
                @Override
                public void accept(int input, Batch batch) {
                    writer.add(chosen.apply(batch));
                }

                @Override
                public boolean advance() {
                    writer.finish();
                    return false;
                }

                @Override
                public void close() {
                    writer.close();
                }
            };
        });
    }
}
