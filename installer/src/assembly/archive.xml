<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <!-- The same folder in every release, because browsers remember the extension's path. -->
  <baseDirectory>opencli</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>target/opencli</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>target/opencli/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
