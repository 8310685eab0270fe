package dev.tributary.engine;

import dev.tributary.component.csv.CsvDestination;
import dev.tributary.component.csv.CsvSource;
import dev.tributary.component.join.MergeJoin;
import dev.tributary.component.select.Discard;
import dev.tributary.component.select.Select;
import dev.tributary.component.sort.Sort;
import dev.tributary.connection.smtp.SmtpConnection;
import dev.tributary.plan.Extension;
import dev.tributary.task.Dataflow;
import dev.tributary.task.Exec;
import dev.tributary.task.Fail;
import dev.tributary.task.ForeachFile;
import dev.tributary.task.ForeachRow;
import dev.tributary.task.LogMessage;
import dev.tributary.task.OnFailure;
import dev.tributary.task.OnSuccess;
import dev.tributary.task.Parallel;
import dev.tributary.task.RunPackage;
import dev.tributary.task.SendMail;
import dev.tributary.task.Sequence;
import dev.tributary.task.SetVariable;
import dev.tributary.task.Unsupported;
import dev.tributary.task.While;
import dev.tributary.task.file.CopyFile;
import dev.tributary.task.file.CreateFolder;
import dev.tributary.task.file.DeleteFile;
import dev.tributary.task.file.MoveFile;
import java.util.List;
import java.util.stream.Stream;

/** The elements that come with Tributary. */
public final class BuiltIns implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        List<Class<? extends Record>> core = List.of(
                Dataflow.class,
                Sequence.class,
                Parallel.class,
                While.class,
                ForeachFile.class,
                ForeachRow.class,
                SetVariable.class,
                RunPackage.class,
                CopyFile.class,
                MoveFile.class,
                DeleteFile.class,
                Exec.class,
                Fail.class,
                LogMessage.class,
                Unsupported.class,
                CreateFolder.class,
                SendMail.class,
                SmtpConnection.class,
                OnSuccess.class,
                OnFailure.class,
                CsvSource.class,
                CsvDestination.class,
                Select.class,
                Discard.class,
                Sort.class,
                MergeJoin.class);
        return Stream.of(
                        core,
                        DatabaseElements.ALL,
                        CombiningElements.ALL,
                        ExcelElements.ALL,
                        ExchangeElements.ALL,
                        ExpressionElements.ALL,
                        WarehouseElements.ALL,
                        DimensionElements.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
