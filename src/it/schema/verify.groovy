import java.util.zip.ZipFile

def saved = new File(basedir, 'target/tributary.xsd').text
assert saved.contains('name="merge-join"')
assert new File(basedir, 'build.log').text.contains(saved.trim())

// The engine's jar has the same schema.
def version = (new File(basedir, 'pom.xml').text =~ /etl-maven-plugin<\/artifactId>\s*<version>(.*)<\/version>/)[0][1]
def published = new File(localRepositoryPath, "dev/tributary/etl-core/$version/etl-core-$version")
new ZipFile("${published}.jar").withCloseable { jar ->
    assert jar.getInputStream(jar.getEntry('tributary.xsd')).text == saved
}
