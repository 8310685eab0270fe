package dev.tributary.cli;

import dev.tributary.engine.Request;

/** A command whose arguments are packages. */
abstract class PackageCommand extends EngineCommand {
    PackageCommand(String description) {
        super(description);
        syntax.anyNumber("PATH", "A package, or a folder of them. By default, " + Request.PACKAGE_FOLDER + ".");
    }
}
