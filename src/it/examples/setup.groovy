import com.icegreen.greenmail.util.GreenMail
import com.icegreen.greenmail.util.ServerSetup
import com.sun.net.httpserver.HttpServer
import java.nio.file.Files
import java.nio.file.StandardCopyOption

def source = new File(examples).toPath()
Files.walk(source).filter { Files.isRegularFile(it) && !source.relativize(it).startsWith('target') }.forEach { file ->
    def copy = basedir.toPath().resolve(source.relativize(file))
    Files.createDirectories(copy.parent)
    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING)
}

def mail = new GreenMail(new ServerSetup(0, '127.0.0.1', 'smtp').dynamicPort().tap { serverStartupTimeout = 30_000 })
mail.start()

// Stands in for Dynamics 365: a token for the right secret, and two pages of contacts for that token.
def crm = HttpServer.create(new InetSocketAddress('127.0.0.1', 0), 0)
def origin = "http://127.0.0.1:$crm.address.port"
def reply = { exchange, boolean allowed, String json ->
    byte[] body = (allowed ? json : '{}').getBytes('UTF-8')
    exchange.responseHeaders.add('Content-Type', 'application/json')
    exchange.sendResponseHeaders(allowed ? 200 : 401, body.length)
    exchange.responseBody.withCloseable { it.write(body) }
}
crm.createContext('/token') { exchange ->
    reply(exchange, exchange.requestBody.text.contains('client_secret=open-sesame'),
            '{"token_type": "Bearer", "expires_in": 3600, "access_token": "sample-token"}')
}
crm.createContext('/api/data/v9.2/contacts') { exchange ->
    def page = exchange.requestURI.query.contains('skiptoken') ? 2 : 1
    reply(exchange, exchange.requestHeaders.getFirst('Authorization') == 'Bearer sample-token',
            new File(basedir, "crm/contacts-${page}.json").getText('UTF-8').replace('ORIGIN', origin))
}
crm.start()

context.mail = mail
context.crm = crm
new File(basedir, '.mvn').mkdir()
new File(basedir, '.mvn/maven.config').text = """\
-Dmail.port=$mail.smtp.port
-Dmail.tls=none
-Dcrm.url=$origin/api/data/v9.2
-Dcrm.token-url=$origin/token
-Dcrm.client=examples
-Dcrm.secret=open-sesame
"""
return true
