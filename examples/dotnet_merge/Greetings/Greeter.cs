using System;
using System.Globalization;
using System.Resources;

namespace Greetings;

public static class Greeter
{
    static readonly ResourceManager Texts = new("Greetings.Texts", typeof(Greeter).Assembly);

    public static string Greet(string name, CultureInfo culture)
    {
        if (name.Length == 0)
        {
            throw new ArgumentException("A name is needed.", nameof(name));
        }
        return string.Format(culture, Texts.GetString("Hello", culture), name);
    }
}
