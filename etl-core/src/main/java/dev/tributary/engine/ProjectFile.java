package dev.tributary.engine;

import dev.tributary.plan.Connection;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.util.List;

@Doc("The root of project.xml, which all the packages in its folder and below share.")
@Element("project")
public record ProjectFile(
        @Doc("Parameters of every package.") List<Declaration<Parameter>> parameters,
        @Doc("Connections of every package.") List<Declaration<Connection>> connections) {}
