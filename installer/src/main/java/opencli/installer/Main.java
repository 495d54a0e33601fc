package opencli.installer;

public final class Main {
  private Main() {}

  public static void main(String[] args) {}
}
