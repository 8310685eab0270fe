<project xmlns="urn:tributary:package:1">
  <parameter name="out" default="target/etl" description="Where the examples write"/>

  <parameter name="mail.host" default="" description="The mail server. Without one, the examples send no mail"/>
  <parameter name="mail.port" type="int32" default="587"/>
  <parameter name="mail.tls" default="starttls"/>
  <parameter name="mail.from" default="etl@example.com"/>
  <parameter name="mail.to" default="ops@example.com"/>
  <smtp-connection name="mail" host="${mail.host}" port="${mail.port}" tls="${mail.tls}"/>
</project>
