<package><dataflow></package>
