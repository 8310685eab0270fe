package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.List;

/** What stands for the variables that SSIS itself sets. */
final class SystemVariables {
    private SystemVariables() {}

    /** An expression, or empty if SSIS has no such variable or we have nothing like it. */
    static String valueOf(String name, Place place) {
        Dts root = place.root().node();
        return switch (name) {
            case "PackageName" -> Names.quoted(root.name());
            case "PackageID" -> Names.quoted(root.get("DTSID"));
            case "VersionGUID", "VersionComments", "CreatorName", "CreatorComputerName" -> Names.quoted(root.get(name));
            case "CreationDate" -> "cast(" + Names.quoted(Variable.timestamp(root.get(name))) + " as timestamp)";
            case "VersionBuild", "VersionMinor" -> root.get(name, "0");
            case "VersionMajor" -> root.get(name, "1");
            case "TaskName" -> Names.quoted(place.node().name());
            case "TaskID" -> Names.quoted(place.node().get("DTSID"));
            case "LocaleID" -> Integer.toString(place.localeId());
            case "InteractiveMode", "OfflineMode", "CancelEvent" -> "false";
            case "ServerExecutionID" ->
                noted("0L", "System::ServerExecutionID is 0, as it is outside the SSIS catalog.", place);
            case "StartTime", "ContainerStartTime", "EventHandlerStartTime" ->
                noted("GETDATE()", "System::" + name + " is the start of the run, in UTC.", place);
            case "ExecutionInstanceGUID" ->
                "('{' + UPPER(REGEX_REPLACE(MD5(@run.id), '(.{8})(.{4})(.{4})(.{4})', '$1-$2-$3-$4-')) + '}')";
            case "MachineName", "UserName" ->
                "@"
                        + place.document()
                                .declareOnce(name, new Tag("parameter").set("description", "SSIS's System::" + name));
            default -> ofEvent(name, place);
        };
    }

    private static String ofEvent(String name, Place place) {
        List<Dts> around = place.outwards()
                .map(Place::node)
                .dropWhile(node -> !node.tag().equals("EventHandler"))
                .toList();
        if (around.isEmpty()) {
            return "";
        }
        boolean isFailure = around.get(0).get("EventName").matches("OnError|OnTaskFailed");
        Dts source = around.get(1);
        return switch (name) {
            case "ErrorDescription" -> "@error.message";
            case "SourceName" -> isFailure ? "@error.task" : Names.quoted(source.name());
            case "ErrorCode" -> noted("(-1)", "System::ErrorCode is -1, since failures have no numbers here.", place);
            case "SourceID", "SourceDescription" -> {
                if (isFailure) {
                    place.note("System::" + name + " is that of the handler's owner.");
                }
                yield Names.quoted(source.get(name.equals("SourceID") ? "DTSID" : "Description"));
            }
            default -> "";
        };
    }

    private static String noted(String expression, String note, Place place) {
        place.note(note);
        return expression;
    }
}
