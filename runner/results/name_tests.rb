# frozen_string_literal: true

require 'rspec/core/formatters/base_text_formatter'

# Prints a line of TAP for each example, and then RSpec's usual summary.
class NameTests < RSpec::Core::Formatters::BaseTextFormatter
  RSpec::Core::Formatters.register self, :example_passed, :example_failed, :example_pending

  def example_passed(event)
    point('ok', event)
  end

  def example_failed(event)
    point('not ok', event)
  end

  def example_pending(event)
    point('ok', event, ' # SKIP')
  end

  private

  # A test may have printed without ending its line.
  def point(outcome, event, directive = '')
    @count = (@count || 0) + 1
    name = event.example.full_description.gsub(/\s+/, ' ').gsub('#') { '\\#' }
    output.puts "\n#{outcome} #{@count} - #{name}#{directive}"
  end
end
