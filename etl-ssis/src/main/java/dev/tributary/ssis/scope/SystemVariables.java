package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.xml.Tag;
import java.util.List;

/** What stands for the variables that SSIS itself sets. */
final class SystemVariables {
    private SystemVariables() {}

    /** An expression, or empty if SSIS has no such variable or we have nothing like it. */
    static String valueOf(String name, DtsScope scope) {
        Dts root = scope.root().node();
        return switch (name) {
            case "PackageName" -> Naming.quoted(root.name());
            case "PackageID" -> Naming.quoted(root.get("DTSID"));
            case "VersionGUID", "VersionComments", "CreatorName", "CreatorComputerName" ->
                Naming.quoted(root.get(name));
            case "CreationDate" -> "cast(" + Naming.quoted(DtsVariable.timestamp(root.get(name))) + " as timestamp)";
            case "VersionBuild", "VersionMinor" -> root.get(name, "0");
            case "VersionMajor" -> root.get(name, "1");
            case "TaskName" -> Naming.quoted(scope.node().name());
            case "TaskID" -> Naming.quoted(scope.node().get("DTSID"));
            case "LocaleID" -> Integer.toString(scope.localeId());
            case "InteractiveMode", "OfflineMode", "CancelEvent" -> "false";
            case "ServerExecutionID" ->
                noted("0L", "System::ServerExecutionID is 0, as it is outside the SSIS catalog.", scope);
            case "StartTime", "ContainerStartTime", "EventHandlerStartTime" ->
                noted("GETDATE()", "System::" + name + " is the start of the run, in UTC.", scope);
            case "ExecutionInstanceGUID" ->
                "('{' + UPPER(REGEX_REPLACE(MD5(@run.id), '(.{8})(.{4})(.{4})(.{4})', '$1-$2-$3-$4-')) + '}')";
            case "MachineName", "UserName" -> {
                Tag parameter = new Tag("parameter").set("description", "SSIS's System::" + name);
                yield "@" + scope.document().declareOnce(name, "", "", parameter);
            }
            default -> ofEvent(name, scope);
        };
    }

    private static String ofEvent(String name, DtsScope scope) {
        List<Dts> around = scope.outwards()
                .map(DtsScope::node)
                .dropWhile(node -> !node.tag().equals("EventHandler"))
                .toList();
        if (around.isEmpty()) {
            return "";
        }
        boolean isFailure = around.get(0).get("EventName").matches("OnError|OnTaskFailed");
        Dts source = around.get(1);
        return switch (name) {
            case "ErrorDescription" -> "@error.message";
            case "SourceName" -> isFailure ? "@error.task" : Naming.quoted(source.name());
            case "ErrorCode" -> noted("(-1)", "System::ErrorCode is -1, since failures have no numbers here.", scope);
            case "SourceID", "SourceDescription" -> {
                if (isFailure) {
                    scope.note("System::" + name + " is that of the handler's owner.");
                }
                yield Naming.quoted(source.get(name.equals("SourceID") ? "DTSID" : "Description"));
            }
            default -> "";
        };
    }

    private static String noted(String expression, String note, DtsScope scope) {
        scope.note(note);
        return expression;
    }
}
