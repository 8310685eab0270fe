import java.nio.file.Files
import java.nio.file.StandardCopyOption

def source = new File(examples).toPath()
Files.walk(source).filter { Files.isRegularFile(it) && !source.relativize(it).startsWith('target') }.forEach { file ->
    def copy = basedir.toPath().resolve(source.relativize(file))
    Files.createDirectories(copy.parent)
    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING)
}
return true
