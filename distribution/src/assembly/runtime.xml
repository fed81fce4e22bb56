<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <!-- What the library unpacks for itself, and what Spark's executors are sent. -->
  <id>runtime</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${dist}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/*</include>
        <include>lib/*</include>
        <include>plugins/*</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
