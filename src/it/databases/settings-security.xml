<!-- The master password of this test alone. -->
<settingsSecurity>
  <master>{IaXH59xNrjYHcHH3DSHwFpNE5Wbl6idPEm3wtLwNYl4=}</master>
</settingsSecurity>
